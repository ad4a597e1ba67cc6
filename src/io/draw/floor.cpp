#include "io/draw/floor.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <map>

#include "io/draw/geometry.hpp"

namespace gridtour::draw {

std::string define_map(Svg& svg, const Backdrop& backdrop) {
  Svg layers;
  for (const Layer& layer : backdrop.layers) {
    const std::string hairline = fmt::format(
        R"( stroke="{}" stroke-width=".7" vector-effect="non-scaling-stroke")", layer.colour);
    for (const std::string& outline : layer.outlines) {
      layers.add("<path fill=\"{}\" d=\"{}\"{}/>\n", layer.colour, outline,
                 layer.needs_hairline ? hairline : "");
    }
  }
  // A pattern keeps an aisle of any length to one rectangle.
  for (const ArrowLayer& layer : backdrop.arrows) {
    layers.add(R"(<pattern id="arrow-{0}" width="1" height="1" patternUnits="userSpaceOnUse">)"
               R"(<path d="M0 0h1v1h-1z" fill="{1}" opacity=".12"/>)"
               R"svg(<path d="{2}" transform="rotate({0} .5 .5)" fill="none" stroke="{1}")svg"
               R"( stroke-width=".08" opacity=".7"/></pattern>)",
               layer.degrees, kArrowColour, kChevron);
    for (const std::string& outline : layer.outlines) {
      layers.add("<path class=\"arrows\" fill=\"url(#arrow-{})\" d=\"{}\"/>\n", layer.degrees,
                 outline);
    }
  }
  const std::string_view markup = layers.markup();
  const auto* const bytes = reinterpret_cast<const Bytef*>(markup.data());
  std::string id = fmt::format("map-{:x}", crc32_z(0, bytes, markup.size()));
  svg.add("<defs><g id=\"{}\">\n{}</g></defs>\n", id, layers.markup());
  return id;
}

void draw_map(Svg& svg, std::string_view id, const Box& box, const Panel& panel) {
  constexpr double kLeastRuledCell = 12;
  const int width = static_cast<int>(box.width());
  const int height = static_cast<int>(box.height());
  const bool ruled = panel.scale >= kLeastRuledCell;
  svg.add(R"(<svg x="{}" y="{}" width="{:.2f}" height="{:.2f}" viewBox="{} {} {} {}">)"
          R"(<use xlink:href="#{}"/>)",
          panel.corner.x, panel.corner.y, width * panel.scale, height * panel.scale, box.low.x,
          box.low.y, width, height, id);
  svg.add(R"(<path fill="none" stroke="#000" opacity=".1" stroke-width="{:.4f}" d=")",
          1.2 / panel.scale);
  for (int x = 0; x <= width; x += ruled ? 1 : width) {
    svg.add("M{} {}v{}", box.low.x + x, box.low.y, height);
  }
  for (int y = 0; y <= height; y += ruled ? 1 : height) {
    svg.add("M{} {}h{}", box.low.x, box.low.y + y, width);
  }
  svg.add("\"/></svg>\n");
}

void draw_landing(Svg& svg, Point at, double radius, bool is_entrance) {
  svg.add(R"(<path d="M{0:.1f} {1:.1f}l{2:.1f} {2:.1f} -{2:.1f} {2:.1f} -{2:.1f} -{2:.1f}z")"
          R"( stroke="{3}" fill="{3}" fill-opacity="{4}"/>)",
          at.x, at.y - radius, radius, kLinkColour, is_entrance ? 0.35 : 0.0);
}

void draw_links(Svg& svg, std::span<const CellLink> links, const Box& box, const Panel& panel) {
  const double radius = std::max(4.0, 0.45 * panel.scale);
  const auto pixel = [&](Cell cell) {
    return panel.corner + (Point{cell.x + 0.5, cell.y + 0.5} - box.low) * panel.scale;
  };
  std::map<std::pair<int, int>, bool> is_entrance;
  for (const CellLink& link : links) {
    svg.add(R"(<path class="link" stroke="{}" opacity=".5" stroke-dasharray="1 4" d=")",
            kLinkColour);
    svg.add_polyline(std::array{pixel(link.from), pixel(link.to)});
    svg.add("\"/>\n");
    is_entrance[{link.from.x, link.from.y}] = true;
    is_entrance[{link.to.x, link.to.y}] |= link.both;
  }
  for (const auto& [cell, enters] : is_entrance)
    draw_landing(svg, pixel({cell.first, cell.second}), radius, enters);
}

}  // namespace gridtour::draw
