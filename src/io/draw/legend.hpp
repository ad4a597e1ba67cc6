#pragma once

#include <string_view>

#include "io/draw/floor.hpp"
#include "io/draw/words.hpp"

namespace gridtour::draw {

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

  void explain(const Backdrop& backdrop) {
    for (const Layer& layer : backdrop.layers) {
      if (!layer.label.empty()) swatch(layer.label, layer.colour, 14);
    }
    if (!backdrop.arrows.empty()) {
      const Point at = entry("one way");
      svg_.add(R"(<path d="M{:.1f} {:.1f}l5 5l-5 5" fill="none" stroke="{}" stroke-width="1.5"/>)",
               at.x - 2, at.y - 5, kArrowColour);
    }
    if (!backdrop.links.empty()) draw_landing(svg_, entry("link"), 7, true);
  }

  [[nodiscard]] double bottom() const { return pen_.y + 1.7 * kTextSize; }

 private:
  Svg& svg_;
  Point pen_;
  double width_;
};

}  // namespace gridtour::draw
