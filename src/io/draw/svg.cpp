#include "io/draw/svg.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include "io/draw/geometry.hpp"

namespace gridtour::draw {
namespace {

/// As in DejaVu Sans, the widest of the usual fonts. Only the first byte of a character has a
/// width, and three bytes and more are mostly wide scripts.
double width_of_byte(char byte) {
  const auto is_one_of = [byte](std::string_view letters) {
    return letters.find(byte) != std::string_view::npos;
  };
  const auto value = static_cast<unsigned char>(byte);
  if (value >= 0xE0 || is_one_of("MWm%@")) return 1;
  if ((value & 0xC0) == 0x80) return 0;
  if (value >= 0x80 || is_one_of("DGHNOQUw#&+<=>^~")) return 0.82;
  if (is_one_of(" !'(),-./:;IJ[]fijlrt|")) return 0.41;
  return byte >= 'A' && byte <= 'Z' ? 0.7 : 0.64;
}

Point to_tenths(Point point) { return {std::round(point.x * 10), std::round(point.y * 10)}; }

}  // namespace

void Svg::add_polyline(std::span<const Point> points) {
  if (points.empty()) return;
  // Differences of rounded points are short, and add up with no drift.
  Point pen = to_tenths(points.front());
  add("M{} {}l0 0", pen.x / 10, pen.y / 10);
  for (const Point point : points) {
    const Point next = to_tenths(point);
    if (next != pen) add(" {} {}", (next.x - pen.x) / 10, (next.y - pen.y) / 10);
    pen = next;
  }
}

void Svg::add_stop(StopKind kind, Point at, double radius, std::string_view colour,
                   std::string_view tip) {
  const double reach = 2 * radius;
  switch (kind) {
    case StopKind::target:
      add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="#fff")", at.x, at.y,
          radius, colour);
      end_shape("circle", tip);
      return;
    case StopKind::delivery:
      add(R"(<path class="delivery" d="M{:.1f} {:.1f}l{:.1f} {:.1f}h{:.1f}z" fill="{}" stroke="#fff")",
          at.x, at.y + 1.6 * radius, -1.5 * radius, -2.6 * radius, 3 * radius, colour);
      break;
    case StopKind::start:
      add(R"(<path d="M{:.1f} {:.1f}l{:.1f} {:.1f}v{:.1f}z" fill="{}" stroke="#fff")",
          at.x + 1.4 * radius, at.y, -2.3 * radius, -1.3 * radius, 2.6 * radius, kInk);
      break;
    case StopKind::depot:
      add(R"(<path d="M{0:.1f} {1:.1f}h{2:.1f}v{2:.1f}h-{2:.1f}z" fill="#ffd43b" stroke="{3}")",
          at.x - 1.5 * radius, at.y - 1.5 * radius, 1.5 * reach, kInk);
      break;
    case StopKind::end:
      add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="none" stroke="{}" stroke-width="2")",
          at.x, at.y, 0.9 * reach, kInk);
      end_shape("circle", tip);
      return;
  }
  end_shape("path", tip);
}

void Svg::add_cross(Point at, double radius, std::string_view tip) {
  add(R"(<path d="M{0:.1f} {1:.1f}l{2:.1f} {2:.1f}m0 -{2:.1f}l-{2:.1f} {2:.1f}" stroke="{3}")"
      R"( stroke-width="2.5")",
      at.x - radius, at.y - radius, 2 * radius, kAlarm);
  end_shape("path", tip);
}

/// The tip is our own text, so it needs no escapes.
void Svg::add_wait(Point at, double radius, std::string_view tip) {
  add(R"(<circle class="wait" cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="none" stroke="#f59f00")"
      R"( stroke-width="2"><title>{}</title></circle>)",
      at.x, at.y, radius, tip);
}

void Svg::add_skipped(Point at, double radius, std::string_view tip) {
  add(R"(<circle class="skipped" cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="#fff" stroke="{}")"
      R"( stroke-width="{:.1f}")",
      at.x, at.y, 0.85 * radius, kMuted, 0.3 * radius);
  end_shape("circle", tip);
}

void Svg::add_tie(Point from, Point to, std::string_view colour) {
  // Bowed, so that it does not lie under the route.
  constexpr double kWidestBow = 30;
  const Point leg = to - from;
  if (leg == Point{}) return;
  const Point control =
      from + leg * 0.5 - right_of(leg) * std::min(0.3, kWidestBow / length_of(leg));
  add(R"(<path class="tie" d="M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}" fill="none" stroke="{}")"
      R"( stroke-width="1.3" stroke-dasharray="0.5 3.5" opacity=".8"/>)",
      from.x, from.y, control.x, control.y, to.x, to.y, colour);
}

void Svg::add_text(Point at, std::string_view text, std::string_view attributes) {
  add("<text x=\"{:.1f}\" y=\"{:.1f}\"{}{}>{}</text>\n", at.x, at.y, attributes.empty() ? "" : " ",
      attributes, escaped(text));
}

void Svg::end_shape(std::string_view element, std::string_view tip) {
  if (tip.empty()) {
    add("/>\n");
  } else {
    add("><title>{}</title></{}>\n", escaped(tip), element);
  }
}

void write_svg(std::ostream& out, const Svg& svg, Point page) {
  out << fmt::format(
             R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")"
             R"( width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif")"
             R"( font-size="{2}" fill="{3}" stroke-linejoin="round" stroke-linecap="round">)"
             "\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
             page.x, page.y, kTextSize, kInk)
      << svg.markup() << "</svg>\n";
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char byte : text) {
    if (byte == '<') {
      safe += "&lt;";
    } else if (byte == '>') {
      safe += "&gt;";
    } else if (byte == '&') {
      safe += "&amp;";
    } else {
      safe += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;  // XML bars control characters,
    }
    if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) {  // U+FFFE and U+FFFF.
      safe.back() = '\xBD';
    }
  }
  return safe;
}

double width_of(std::string_view text) {
  double width = 0;
  for (const char byte : text) width += width_of_byte(byte);
  return width;
}

std::string shortened(std::string_view text, double width) {
  for (std::size_t length = 0; length < text.size(); ++length) {
    width -= width_of_byte(text[length]);
    if (width < 0) return std::string(text.substr(0, length)) + "\xE2\x80\xA6";
  }
  return std::string(text);
}

}  // namespace gridtour::draw
