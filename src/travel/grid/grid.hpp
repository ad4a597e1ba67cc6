// A map prepared for one move rule.
//
// Cells are numbered row by row, with a border of two cells all round so that no step leaves the
// arrays; such a number is a "spot". Each spot has one byte whose bits say which steps leave it.
// A step between neighbours that is open both ways costs the same both ways. A path numbers its
// steps: by direction, and from `kFirstLink` on by the links that leave the cell.
#pragma once

#include <gridtour/job.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "problem/distances.hpp"
#include "problem/travel_properties.hpp"
#include "travel/distances/open_ground.hpp"
#include "travel/distances/units.hpp"
#include "travel/grid/pool.hpp"
#include "travel/grid/regions.hpp"

namespace gridtour {

class Components;
class DistanceFields;
class Flood;
class SubgoalGraph;
class TileFlood;
struct StopMarks;

/// One direction of a link, between spots.
struct Jump {
  int from = 0;
  int to = 0;
  Cost cost = 0;
  double length = 0;  ///< The cost before rounding, in cells.
};

class Grid {
 public:
  static constexpr int kFirstLink = 8;

  /// Unknown cells count as walls. Throws InputError if the costs span too wide a range.
  Grid(const Map& map, Moves moves, bool cut_corners);
  /// The same, prepared once for each map.
  static std::shared_ptr<const Grid> of(const Map& map, Moves moves, bool cut_corners);

  /// The same floor with every step turned round, and with every step open both ways. On two-way
  /// floor both are this grid. They live as long as it does.
  [[nodiscard]] const Grid& backward() const;
  [[nodiscard]] const Grid& two_way() const;

  [[nodiscard]] int width() const { return stride_ - 2 * kBorder; }
  [[nodiscard]] int height() const { return spots() / stride_ - 2 * kBorder; }
  [[nodiscard]] int spots() const { return static_cast<int>(exits_.size()); }
  [[nodiscard]] int floor_cells() const { return regions_.floor_cells(); }
  [[nodiscard]] int spot_of(Cell cell) const {
    return (cell.y + kBorder) * stride_ + cell.x + kBorder;
  }
  [[nodiscard]] Cell cell_of(int spot) const {
    return {spot % stride_ - kBorder, spot / stride_ - kBorder};
  }

  /// 4 or 8. Directions go round the compass, so under `eight` and `king` odd ones are diagonal.
  [[nodiscard]] int directions() const { return directions_; }
  [[nodiscard]] int offset(int direction) const { return offsets_[direction]; }
  [[nodiscard]] Cell delta(int direction) const { return deltas_[direction]; }
  [[nodiscard]] Cell beyond(Cell cell, int direction) const {
    return {cell.x + deltas_[direction].x, cell.y + deltas_[direction].y};
  }
  [[nodiscard]] unsigned exits(int spot) const { return exits_[spot]; }
  [[nodiscard]] const std::uint8_t* all_exits() const { return exits_.data(); }
  [[nodiscard]] bool can_step(int spot, int direction) const {
    return (exits(spot) >> direction & 1U) != 0;
  }
  [[nodiscard]] Cost step_cost(int spot, int direction) const {
    if (!has_terrain()) return direction % 2 == 0 ? open_.straight : open_.diagonal;
    const int kind = direction % 2;
    return halves_[spot][kind] + halves_[spot + offset(direction)][kind];
  }
  [[nodiscard]] bool has_links() const { return !jumps_.empty(); }
  [[nodiscard]] std::span<const Jump> jumps() const { return jumps_; }
  [[nodiscard]] std::span<const Jump> jumps_from(int spot) const {
    if (!has_links() || !has_jumps_[spot]) return {};
    return {std::ranges::lower_bound(jumps_, spot, {}, &Jump::from),
            std::ranges::upper_bound(jumps_, spot, {}, &Jump::from)};
  }
  /// The step of a link that is there.
  [[nodiscard]] int step_of_link(int from, int to) const;
  /// Where any step of a path leads, and what it costs.
  [[nodiscard]] Neighbour follow(int spot, int step) const {
    if (step < kFirstLink) return {spot + offset(step), step_cost(spot, step)};
    const Jump& jump = jumps_from(spot)[step - kFirstLink];
    return {jump.to, jump.cost};
  }
  /// There is no arrow and no link.
  [[nodiscard]] bool is_regular() const {
    return properties_.symmetric && !has_links() && !has_arrows_;
  }
  [[nodiscard]] bool has_terrain() const { return !halves_.empty(); }
  [[nodiscard]] Cost dearest_step() const { return dearest_step_; }
  [[nodiscard]] const OpenGround& open_ground() const { return open_; }
  /// The same, lowered to stay a bound where links are short cuts.
  [[nodiscard]] const OpenGround& lower_bound() const { return lower_bound_; }
  /// Whether `open_ground` is exact within a region.
  [[nodiscard]] bool is_open() const { return is_open_; }
  /// Whether a shortest path need turn only where it rounds the corner of a wall.
  [[nodiscard]] bool turns_only_at_corners() const { return turns_only_at_corners_; }
  [[nodiscard]] const Units& units() const { return units_; }
  [[nodiscard]] const TravelProperties& properties() const { return properties_; }
  /// The largest share of a cell's cost that these units may lose.
  [[nodiscard]] double rounding() const { return rounding_; }

  /// Cells that steps join, whatever their direction, share a region. The cell must be floor.
  [[nodiscard]] int region(Cell cell) const { return regions_.at(spot_of(cell)); }
  [[nodiscard]] const Regions& regions() const { return regions_; }
  [[nodiscard]] int region_size(int region) const { return regions_.size(region); }

  struct Searches {
    Pool<Flood> floods;
    Pool<TileFlood> tile_floods;
    Pool<StopMarks> marks;
    std::once_flag turned;
    std::unique_ptr<const Grid> backward;
    std::unique_ptr<const Grid> two_way;
    std::once_flag components_found;
    std::shared_ptr<const Components> components;
    std::once_flag fields_made;
    std::shared_ptr<const DistanceFields> fields;
    std::once_flag subgoals_built;
    std::shared_ptr<const SubgoalGraph> subgoals;
  };
  [[nodiscard]] Searches& searches() const { return *searches_; }

 private:
  static constexpr int kBorder = 2;

  void find_exits(const std::vector<std::uint8_t>& floor, bool guards_corners);
  void obey_arrows(const Map& map);
  void price_terrain(const Map& map);
  void add_links(const Map& map);
  /// Keeps the cheapest between any two spots.
  void set_jumps(std::vector<Jump> jumps);
  [[nodiscard]] std::vector<std::uint8_t> turned_exits(bool keeps_own) const;
  [[nodiscard]] std::unique_ptr<const Grid> turned(bool keeps_own) const;
  [[nodiscard]] const Searches& with_turned_grids() const;

  int stride_;
  int directions_ = 0;
  std::array<Cell, 8> deltas_{};
  std::array<int, 8> offsets_{};
  std::vector<std::uint8_t> exits_;
  std::vector<std::array<Cost, 2>> halves_;  // A spot's share of an even and of an odd direction.
  std::vector<Jump> jumps_;                  // By their spots.
  std::vector<bool> has_jumps_;
  bool has_arrows_ = false;
  const Grid* forward_ = nullptr;  // Set in a backward grid.
  OpenGround open_;
  OpenGround lower_bound_;
  Cost dearest_step_ = 0;
  bool is_open_ = false;
  bool turns_only_at_corners_ = false;
  Units units_;
  TravelProperties properties_ = kTwoWay;
  double rounding_ = 0;
  Regions regions_;
  std::shared_ptr<Searches> searches_ = std::make_shared<Searches>();
};

/// The job's grid, on its walkable map.
inline std::shared_ptr<const Grid> grid_of(const Job& job, const Map& walkable) {
  return Grid::of(walkable, job.moves.value_or(walkable.data().default_moves), job.cut_corners);
}

}  // namespace gridtour
