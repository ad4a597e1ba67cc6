#pragma once

#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "travel/grid/ways_back.hpp"

namespace gridtour {

/// A shortest path for each pair of cells, where there must be one. Paths keep their direction
/// where they can. Throws InputError if together they pass the limit on a plan's cells. Those
/// that are left when the cutoff is due stay empty, but for short ones among arrows or links.
std::vector<Steps> shortest_paths(const Grid& grid, std::span<const std::pair<Cell, Cell>> legs,
                                  Workers& workers, Cutoff* cutoff = nullptr);

Cost cost_of_path(const Grid& grid, Cell from, const Steps& steps);

/// Throws InputError if a plan's paths have too many cells.
void require_path_room(std::int64_t cells);

}  // namespace gridtour
