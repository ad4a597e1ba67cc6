// The page of a picture: a captioned panel for each plan, and one legend.
#include <gridtour/read.hpp>
#include <gridtour/write.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ostream>
#include <set>

#include "io/draw/backdrop.hpp"
#include "io/draw/geometry.hpp"
#include "io/draw/panel.hpp"
#include "io/draw/words.hpp"

namespace gridtour {
namespace draw {
namespace {

constexpr std::size_t kMostPanels = 12;
constexpr double kCaptionHeight = 50;
constexpr double kLeastPanelWidth = 560;
constexpr double kLargestCell = 56;
constexpr double kLeastRuledCell = 12;
constexpr double kTextSize = 13;
constexpr double kHeadlineSize = 17;

/// Pixels to a unit: the more stops, the larger the picture, so that their numbers find room.
double scale_for(const Job& job, const Plan& plan, const Scene& scene, bool alone) {
  constexpr double kPixelsBetweenStops = 56;
  constexpr double kLongestSide = 2600;
  const double width = scene.box.width();
  const double height = scene.box.height();
  const double least = (alone ? 900 : kLeastPanelWidth) / std::max(width, height);
  const double roomy =
      kPixelsBetweenStops * std::sqrt(static_cast<double>(stops_in(plan)) / (width * height));
  const double scale = std::clamp(roomy, least, kLongestSide / std::max(width, height));
  return job.map ? std::min(scale, kLargestCell) : scale;
}

/// Several pictures may share a web page, and so its ids: the id comes from the content.
std::string define_map(Svg& svg, const Backdrop& backdrop) {
  Svg layers;
  for (const Layer& layer : backdrop.layers) {
    for (const std::string& outline : layer.outlines) {
      layers.add("<path fill=\"{}\" d=\"{}\"/>\n", layer.colour, outline);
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
  std::string id = fmt::format("map-{:x}", std::hash<std::string>()(layers.markup()));
  svg.add("<defs><g id=\"{}\">\n{}</g></defs>\n", id, layers.markup());
  return id;
}

/// The map in its frame, with lines between the cells if they are large.
void draw_map(Svg& svg, std::string_view id, const Box& box, const Panel& panel) {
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

/// A diamond on a link's end; it is hollow where the link cannot be entered.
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

/// Entries flow from left to right, and wrap.
class Legend {
 public:
  Legend(Svg& svg, double top, double width) : svg_(svg), pen_{kPanelMargin, top}, width_(width) {}

  /// Writes an entry's text, and returns the centre of the room for its symbol.
  Point entry(std::string_view text, double symbol_width = 24) {
    const double width = symbol_width + (width_of(text) + 1) * kTextSize;
    if (pen_.x > kPanelMargin && pen_.x + width > width_) pen_ = {kPanelMargin, bottom()};
    svg_.add_text({pen_.x + symbol_width, pen_.y + kTextSize}, text);
    const Point centre{pen_.x + 9, pen_.y + 0.65 * kTextSize};
    pen_.x += width;
    return centre;
  }

  void swatch(std::string_view text, std::string_view colour, double height) {
    const Point at = entry(text);
    svg_.add(R"(<path d="M{} {:.1f}h18v{}h-18z" fill="{}"/>)", at.x - 9, at.y - height / 2, height,
             colour);
  }

  void symbol(std::string_view text, StopKind kind, std::string_view colour = kPalette.front()) {
    svg_.add_stop(kind, entry(text), 4.5, colour);
  }

  [[nodiscard]] double bottom() const { return pen_.y + 1.7 * kTextSize; }

 private:
  Svg& svg_;
  Point pen_;
  double width_;
};

/// The symbols that the panels have used, for the legend.
struct Symbols {
  std::set<StopKind> stops;
  std::set<UnroutedTarget::Kind> unrouted;

  void add(const Plan& plan, const Scene& scene) {
    for (const Route& route : plan.routes) {
      if (!route.stops.empty()) stops.insert(StopKind::start);
      for (const Stop& stop : route.stops) stops.insert(stop.kind);
    }
    for (const Facility& facility : scene.facilities) stops.insert(facility.kind);
    for (const UnroutedTarget& target : scene.unrouted) unrouted.insert(target.kind);
  }
};

void explain_routes(Legend& legend, const Job& job, std::span<const Plan> plans) {
  const auto planned = std::ranges::find_if(plans, [](const Plan& plan) { return !!plan.cost; });
  if (planned == plans.end()) return;
  const Plan& plan = *planned;
  if (plan.routes.size() > 1) {
    for (std::size_t agent = 0; agent < std::min(plan.routes.size(), kPalette.size()); ++agent) {
      std::string text = fmt::format("agent {}", agent);
      if (plans.size() == 1) text += ": " + cost_figure(job, plan.routes[agent].cost);
      legend.swatch(text, colour_of(plan, agent, 0), 3);
    }
    if (plan.routes.size() > kPalette.size()) legend.entry("colours then repeat", 0);
  }
  if (!plan.carries) return;
  if (!job.depots.empty()) {
    legend.entry(plan.routes.size() > 1 ? "every other trip is dashed" : "a colour for each trip",
                 0);
  }
  if (stops_in(plan) <= kMostNamed) legend.entry("[load on board]", 0);
}

void explain_symbols(Legend& legend, Svg& svg, const Symbols& used, const Backdrop& backdrop) {
  using Kind = UnroutedTarget::Kind;
  for (const StopKind kind : used.stops) {
    legend.symbol(kind == StopKind::target     ? "stop, in order"
                  : kind == StopKind::delivery ? "delivery (from its pickup)"
                                               : name_of(kind),
                  kind);
  }
  if (used.unrouted.contains(Kind::waiting)) legend.symbol("target", StopKind::target, kInk);
  if (used.unrouted.contains(Kind::skipped)) svg.add_skipped(legend.entry("skipped"), 4.5);
  if (used.unrouted.contains(Kind::unserved)) svg.add_cross(legend.entry("unserved"), 4.5);
  for (const Layer& layer : backdrop.layers) {
    if (!layer.label.empty()) legend.swatch(layer.label, layer.colour, 14);
  }
  if (!backdrop.arrows.empty()) {
    const Point at = legend.entry("one way");
    svg.add(R"(<path d="M{:.1f} {:.1f}l5 5l-5 5" fill="none" stroke="{}" stroke-width="1.5"/>)",
            at.x - 2, at.y - 5, kArrowColour);
  }
  if (!backdrop.links.empty()) draw_landing(svg, legend.entry("link"), 7, true);
}

/// What the panels of a page share.
struct PanelContext {
  std::string map_id;
  std::span<const CellLink> links;
  bool alone = true;
};

/// Draws a plan under its caption, and returns the size that they take.
Point draw_captioned(Svg& svg, Point corner, const Job& job, const Plan& plan, const Scene& scene,
                     const PanelContext& context) {
  const Panel panel{{corner.x + kPanelMargin, corner.y + kCaptionHeight + kPanelMargin},
                    scale_for(job, plan, scene, context.alone)};
  const double width = std::max(kLeastPanelWidth, std::ceil(scene.box.width() * panel.scale));
  svg.add_text({panel.corner.x, corner.y + 28},
               shortened(headline(job, plan), 1.2 * width / kHeadlineSize),
               fmt::format(R"(font-size="{}" font-weight="bold")", kHeadlineSize));
  svg.add_text({panel.corner.x, corner.y + 47}, details(job, plan));
  if (job.map) draw_map(svg, context.map_id, scene.box, panel);
  draw_links(svg, context.links, scene.box, panel);
  draw_plan(svg, job, plan, scene, panel);
  return {width + 2 * kPanelMargin,
          std::ceil(scene.box.height() * panel.scale) + kCaptionHeight + 2 * kPanelMargin};
}

void draw_page(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  const std::size_t shown = std::min({jobs.size(), plans.size(), kMostPanels});
  const std::size_t columns = shown <= 4 ? 2 : 3;
  const Backdrop backdrop = shown > 0 ? backdrop_of(jobs.front()) : Backdrop{};
  Svg svg;
  const PanelContext context{define_map(svg, backdrop), backdrop.links, shown == 1};
  Point page{kLeastPanelWidth, 0};
  Point corner;
  Symbols symbols;
  for (std::size_t k = 0; k < shown; ++k) {
    if (k % columns == 0) corner = {0, page.y};
    const Scene scene = lay_out(jobs[k], plans[k], backdrop.known);
    symbols.add(plans[k], scene);
    const Point size = draw_captioned(svg, corner, jobs[k], plans[k], scene, context);
    corner.x += size.x;
    page = {std::max(page.x, corner.x), std::max(page.y, corner.y + size.y)};
  }
  Legend legend(svg, page.y, page.x);
  if (shown < plans.size()) {
    legend.entry(
        fmt::format("The first {} of {} groups; a replay page has all.", shown, plans.size()), 0);
  }
  explain_symbols(legend, svg, symbols, backdrop);
  if (shown > 0) explain_routes(legend, jobs.front(), plans.first(shown));
  page.y = std::ceil(legend.bottom() + kPanelMargin / 2);

  out << fmt::format(
             R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")"
             R"( width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif")"
             R"( font-size="{2}" fill="{3}" stroke-linejoin="round" stroke-linecap="round">)"
             "\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
             page.x, page.y, kTextSize, kInk)
      << svg.markup() << "</svg>\n";
}

}  // namespace
}  // namespace draw

void write_picture(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  draw::draw_page(out, jobs, plans);
}

}  // namespace gridtour
