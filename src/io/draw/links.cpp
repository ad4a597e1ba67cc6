#include "io/draw/links.hpp"

#include <gridtour/solve.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "job/line.hpp"

namespace gridtour::draw {

std::optional<Map> linked_map(const Job& job) {
  if (!job.map || (job.links.empty() && job.map->data().links.empty())) return std::nullopt;
  return walkable_map(job);
}

LinkSteps::LinkSteps(const Job& job, bool is_smooth)
    : map_(linked_map(job)), is_smooth_(is_smooth), cut_corners_(job.cut_corners) {
  if (!map_) return;
  moves_ = job.moves.value_or(map_->data().default_moves);
  const auto add = [&](Cell from, Cell to, double cost) {
    double& least =
        costs_.try_emplace({map_->index_of(from), map_->index_of(to)}, cost).first->second;
    least = std::min(least, cost);
  };
  for (const CellLink& link : map_->data().links) {
    add(link.from, link.to, link.cost);
    if (link.both) add(link.to, link.from, link.cost);
  }
}

std::optional<double> LinkSteps::cost(Point from, Point to) const {
  if (!map_) return std::nullopt;
  const std::optional<Cell> here = map_->cell_at(from);
  const std::optional<Cell> there = map_->cell_at(to);
  if (!here || !there) return std::nullopt;
  const auto link = costs_.find({map_->index_of(*here), map_->index_of(*there)});
  if (link == costs_.end() || straight_walk(*here, *there) <= link->second) return std::nullopt;
  return link->second;
}

bool LinkSteps::is_move(Cell move) const {
  const int square =
      std::abs(move.x) > 2 || std::abs(move.y) > 2 ? 0 : move.x * move.x + move.y * move.y;
  if (moves_ == Moves::knight) return square == 5;
  return (square == 1 && moves_ != Moves::diagonal_only) || (square == 2 && moves_ != Moves::four);
}

/// Infinite if there is none. It may cut a corner, which only changes the style of a line.
double LinkSteps::straight_walk(Cell from, Cell to) const {
  constexpr double kNoWay = std::numeric_limits<double>::infinity();
  // In the order of the enumeration.
  constexpr std::array<Cell, 5> kHeadings{{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const Map& map = map_.value();
  if (is_smooth_) {
    const double across = std::abs(to.x - from.x);
    const double down = std::abs(to.y - from.y);
    return mean_cost_along(map, from, to, cut_corners_).value_or(kNoWay) *
           (moves_ == Moves::king ? std::max(across, down) : std::hypot(across, down));
  }
  const int moves = std::gcd(to.x - from.x, to.y - from.y);
  const Cell move{(to.x - from.x) / moves, (to.y - from.y) / moves};
  if (!is_move(move)) return kNoWay;
  double cost = 0;
  for (int k = 0; k <= moves; ++k) {
    const Cell cell{from.x + k * move.x, from.y + k * move.y};
    const Cell heading = kHeadings.at(static_cast<std::size_t>(map.arrow(cell)));
    if (!map.is_floor(cell) || heading.x * move.x + heading.y * move.y < 0) return kNoWay;
    cost += map.cost(cell) * (k == 0 || k == moves ? 0.5 : 1);
  }
  return moves_ == Moves::eight ? cost * std::hypot(move.x, move.y) : cost;
}

}  // namespace gridtour::draw
