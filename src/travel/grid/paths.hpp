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

/// Fills in the paths that are missing, with one search for each region: they follow its tree of
/// shortest ways from a central cell, and so may be far from the shortest. Among arrows or links
/// it takes two for each strong component, and one for each leg between components.
void add_tree_paths(const Grid& grid, std::span<const std::pair<Cell, Cell>> legs,
                    std::vector<Steps>& paths);

}  // namespace gridtour
