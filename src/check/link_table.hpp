#pragma once

#include <gridtour/map.hpp>

#include <optional>
#include <span>
#include <vector>

namespace gridtour::checking {

/// A map's links, by the cells at their ends.
class LinkTable {
 public:
  /// One direction of a link, as seen from the end `here`.
  struct Way {
    Cell here;
    Cell there;
    double cost;
  };

  explicit LinkTable(std::span<const CellLink> links);

  [[nodiscard]] bool has_one_way() const { return has_one_way_; }
  [[nodiscard]] std::span<const Way> all() const { return leaving_; }
  [[nodiscard]] std::span<const Way> out_of(Cell cell) const { return ways_at(leaving_, cell); }
  [[nodiscard]] std::span<const Way> into(Cell cell) const { return ways_at(arriving_, cell); }
  /// Of the cheapest link from one cell to the other, if there is any.
  [[nodiscard]] std::optional<double> cost(Cell from, Cell to) const;

 private:
  static std::span<const Way> ways_at(const std::vector<Way>& ways, Cell cell);

  std::vector<Way> leaving_;
  std::vector<Way> arriving_;
  bool has_one_way_ = false;
};

}  // namespace gridtour::checking
