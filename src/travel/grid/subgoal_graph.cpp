#include "travel/grid/subgoal_graph.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "problem/effort.hpp"

namespace gridtour {
namespace {

using Word = BitRows::Word;

/// So that an arc's cost fits 32 bits.
constexpr int kLongestSide = 65'535;

/// A floor cell with no exit counts as a wall: no search can enter it.
BitRows floor_of(const Grid& grid) {
  constexpr Word kLowBits = 0x7f7f'7f7f'7f7f'7f7f;
  constexpr Word kGathersHighBits = 0x0002'0408'1020'4081;
  BitRows floor(grid.width() + 2, grid.height() + 2);
  for (int y = 0; y < grid.height(); ++y) {
    const std::uint8_t* exits = grid.all_exits() + grid.spot_of({-1, y});
    Word* row = floor.row(y + 1);
    int x = 0;
    for (; x + 8 <= grid.width() + 1; x += 8) {
      Word bytes = 0;
      for (int k = 0; k < 8; ++k) bytes |= Word{exits[x + k]} << 8 * k;
      const Word nonzero = (((bytes & kLowBits) + kLowBits) | bytes) & ~kLowBits;
      row[x >> 6] |= nonzero * kGathersHighBits >> 56 << (x & 63);
    }
    for (; x <= grid.width(); ++x) row[x >> 6] |= static_cast<Word>(exits[x] != 0) << (x & 63);
  }
  return floor;
}

/// The floor cells that have a wall at a diagonal, and floor on both sides of it.
BitRows corners_of(const BitRows& floor) {
  const int words = floor.words();
  BitRows corners(words * BitRows::kBits, floor.rows());
  const auto from_left = [](const Word* row, int k) {
    return row[k] << 1 | (k > 0 ? row[k - 1] >> 63 : 0);
  };
  const auto from_right = [&](const Word* row, int k) {
    return row[k] >> 1 | (k + 1 < words ? row[k + 1] << 63 : 0);
  };
  for (int y = 1; y + 1 < floor.rows(); ++y) {
    const Word* own = floor.row(y);
    for (const Word* next : {floor.row(y - 1), floor.row(y + 1)}) {
      for (int k = 0; k < words; ++k) {
        corners.row(y)[k] |= own[k] & next[k] &
                             ((from_left(own, k) & ~from_left(next, k)) |
                              (from_right(own, k) & ~from_right(next, k)));
      }
    }
  }
  return corners;
}

BitRows without(BitRows bits, const BitRows& others) {
  for (int y = 0; y < bits.rows(); ++y) {
    for (int k = 0; k < bits.words(); ++k) bits.row(y)[k] &= ~others.row(y)[k];
  }
  return bits;
}

double count_of(const BitRows& bits) {
  std::int64_t count = 0;
  for (int y = 0; y < bits.rows(); ++y) {
    for (int k = 0; k < bits.words(); ++k) count += std::popcount(bits.row(y)[k]);
  }
  return static_cast<double>(count);
}

}  // namespace

const SubgoalGraph* SubgoalGraph::of(const Grid& grid) {
  Grid::Searches& kept = grid.searches();
  std::call_once(kept.subgoals_built, [&] {
    const double flood = effort::flood_microseconds(grid.floor_cells(), grid.directions(), false);
    if (flood >= effort::kLeastFloodWorthSubgoals) {
      kept.subgoals = build(grid, effort::kMostSubgoalShareOfFlood * flood);
    }
  });
  return kept.subgoals.get();
}

std::shared_ptr<const SubgoalGraph> SubgoalGraph::build(const Grid& grid,
                                                        double most_microseconds) {
  if (!grid.turns_only_at_corners() || std::max(grid.width(), grid.height()) > kLongestSide) {
    return nullptr;
  }
  BitRows floor = floor_of(grid);
  const BitRows corners = corners_of(floor);
  if (effort::subgoal_search_microseconds(count_of(corners), 0) > most_microseconds) return nullptr;
  const std::shared_ptr<SubgoalGraph> graph(new SubgoalGraph(std::move(floor), corners));
  return graph->join(grid, most_microseconds) ? graph : nullptr;
}

SubgoalGraph::SubgoalGraph(BitRows floor, const BitRows& corners)
    : floor_(std::move(floor)), clear_(without(floor_, corners)) {
  for (int y = 1; y < corners.rows(); ++y) {
    row_starts_.push_back(size());
    for (int k = 0; k < corners.words(); ++k) {
      for (Word left = corners.row(y)[k]; left != 0; left &= left - 1) {
        cells_.push_back({k * BitRows::kBits + std::countr_zero(left) - 1, y - 1});
      }
    }
  }
}

bool SubgoalGraph::join(const Grid& grid, double most_microseconds) {
  std::vector<Edge> edges;
  double steps = 0;
  for (int vertex = 0; vertex < size(); ++vertex) {
    steps += static_cast<double>(clear_.scan(floor_, cells_[vertex], false, [&](Cell other) {
      edges.push_back({vertex, vertex_at(other), grid.open_ground()(cells_[vertex], other)});
    }));
    const double arcs = 2 * static_cast<double>(edges.size());
    if (effort::subgoal_search_microseconds(size(), arcs) > most_microseconds ||
        steps * effort::kScanStepMicroseconds > effort::kSearchesForABuild * most_microseconds) {
      return false;
    }
  }
  arcs_ = ArcLists(size(), edges);
  return true;
}

int SubgoalGraph::vertex_at(Cell cell) const {
  const auto end = cells_.begin() + row_starts_[cell.y + 1];
  const auto found =
      std::ranges::lower_bound(cells_.begin() + row_starts_[cell.y], end, cell.x, {}, &Cell::x);
  return found != end && found->x == cell.x ? static_cast<int>(found - cells_.begin()) : kNone;
}

bool SubgoalGraph::is_in_sight(Cell from, Cell to) const {
  const auto is_floor = [&](int x, int y) { return floor_.test(x + 1, y + 1); };
  while (from != to) {
    const Cell next{from.x + std::clamp(to.x - from.x, -1, 1),
                    from.y + std::clamp(to.y - from.y, -1, 1)};
    if (!is_floor(next.x, next.y) || !is_floor(next.x, from.y) || !is_floor(from.x, next.y)) {
      return false;
    }
    from = next;
  }
  return true;
}

double SubgoalGraph::search_microseconds() const {
  return effort::subgoal_search_microseconds(size(), static_cast<double>(arcs_.arcs()));
}

}  // namespace gridtour
