#include "io/draw/labels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gridtour::draw {
namespace {

constexpr double kSquarePixels = 2;

int square_of(double offset) { return static_cast<int>(offset / kSquarePixels); }

}  // namespace

LabelSpace::LabelSpace(const Box& panel)
    : panel_(panel),
      columns_(square_of(panel.width()) + 1),
      rows_(square_of(panel.height()) + 1),
      squares_(static_cast<std::size_t>(columns_) * rows_) {}

template <class Visit>
bool LabelSpace::all_squares(const Box& box, const Visit& visit) const {
  const int left = std::max(0, square_of(box.low.x - panel_.low.x));
  const int right = std::min(columns_ - 1, square_of(box.high.x - panel_.low.x));
  const int bottom = std::min(rows_ - 1, square_of(box.high.y - panel_.low.y));
  for (int row = std::max(0, square_of(box.low.y - panel_.low.y)); row <= bottom; ++row) {
    for (int column = left; column <= right; ++column) {
      if (!visit(static_cast<std::size_t>(row) * columns_ + column)) return false;
    }
  }
  return true;
}

void LabelSpace::fill(const Box& box, Use use) {
  all_squares(box, [&](std::size_t square) {
    squares_[square] = std::max(squares_[square], use);
    return true;
  });
}

bool LabelSpace::has_room(const Box& box, Use tolerated) const {
  const bool inside = box.low.x >= panel_.low.x && box.low.y >= panel_.low.y &&
                      box.high.x <= panel_.high.x && box.high.y <= panel_.high.y;
  return inside &&
         all_squares(box, [&](std::size_t square) { return squares_[square] <= tolerated; });
}

void LabelSpace::reserve(Point centre, double radius) {
  const double reach = std::max(0.0, radius - kSquarePixels);  // A square's width may be added.
  fill({{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}}, Use::taken);
}

void LabelSpace::shun(Point from, Point to) {
  const int steps = square_of(std::abs(to.x - from.x) + std::abs(to.y - from.y)) + 1;
  for (int step = 0; step < steps; ++step) {
    const Point at{from.x + (to.x - from.x) * step / steps,
                   from.y + (to.y - from.y) * step / steps};
    fill({at, at}, Use::line);
  }
}

std::optional<Point> LabelSpace::claim(Point anchor, double gap, Point size) {
  constexpr std::array<Cell, 8> kSides = {
      {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, 0}, {0, -1}, {-1, 0}, {0, 1}}};
  for (const Use tolerated : {Use::free, Use::line}) {
    for (const Cell side : kSides) {
      const Point low{anchor.x + side.x * gap + (side.x - 1) * size.x / 2,
                      anchor.y + side.y * gap + (side.y - 1) * size.y / 2};
      const Box box{low, {low.x + size.x, low.y + size.y}};
      if (!has_room(box, tolerated)) continue;
      fill(box, Use::taken);
      return low;
    }
  }
  return std::nullopt;
}

}  // namespace gridtour::draw
