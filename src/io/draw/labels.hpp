#pragma once

#include <gridtour/map.hpp>

#include <cstdint>
#include <optional>
#include <vector>

#include "io/draw/scene.hpp"

namespace gridtour::draw {

/// Finds room for labels on a panel, first come first served, so that none covers another.
class LabelSpace {
 public:
  explicit LabelSpace(const Box& panel);

  /// Keeps labels off a marker.
  void reserve(Point centre, double radius);

  /// Keeps labels off a line, unless they have nowhere else to go.
  void shun(Point from, Point to);

  /// The top left corner of a free place of this size near `anchor`, which is then taken.
  std::optional<Point> claim(Point anchor, double gap, Point size);

 private:
  enum class Use : std::uint8_t { free, line, taken };

  /// Calls `visit` with the index of each square that the box touches, while it returns true.
  template <class Visit>
  bool all_squares(const Box& box, const Visit& visit) const;
  void fill(const Box& box, Use use);
  [[nodiscard]] bool has_room(const Box& box, Use tolerated) const;

  Box panel_;
  int columns_;
  int rows_;
  std::vector<Use> squares_;
};

}  // namespace gridtour::draw
