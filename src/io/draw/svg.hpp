// The shapes that a picture is made of, in pixels.
#pragma once

#include <fmt/format.h>
#include <gridtour/plan.hpp>

#include <iosfwd>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace gridtour::draw {

inline constexpr std::string_view kInk = "#1c2330";
inline constexpr std::string_view kAlarm = "#d92020";
inline constexpr std::string_view kMuted = "#7c8694";
inline constexpr double kTextSize = 13;
inline constexpr double kHeadlineSize = 17;

class Svg {
 public:
  template <class... Values>
  void add(fmt::format_string<Values...> pattern, Values&&... values) {
    fmt::format_to(std::back_inserter(markup_), pattern, std::forward<Values>(values)...);
  }

  /// Path data that joins the points, moving the pen there first.
  void add_polyline(std::span<const Point> points);
  /// `tip` is shown on hovering.
  void add_stop(StopKind kind, Point at, double radius, std::string_view colour,
                std::string_view tip = {});
  void add_cross(Point at, double radius, std::string_view tip = {});
  void add_wait(Point at, double radius, std::string_view tip = {});
  void add_skipped(Point at, double radius, std::string_view tip = {});
  /// The faint line from a pickup to its delivery.
  void add_tie(Point from, Point to, std::string_view colour);
  /// `at` is the left end of the baseline.
  void add_text(Point at, std::string_view text, std::string_view attributes = {});

  [[nodiscard]] const std::string& markup() const { return markup_; }

 private:
  void end_shape(std::string_view element, std::string_view tip);

  std::string markup_;
};

/// The shapes as a whole file, on a white page of this size.
void write_svg(std::ostream& out, const Svg& svg, Point page);

/// Text that cannot be taken for markup.
std::string escaped(std::string_view text);

/// About how wide UTF-8 text is, in font sizes.
double width_of(std::string_view text);

/// The text, cut short with an ellipsis if it is wider than so many font sizes.
std::string shortened(std::string_view text, double width);

}  // namespace gridtour::draw
