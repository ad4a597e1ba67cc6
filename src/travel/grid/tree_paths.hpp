// Paths for when there is no time to find the shortest.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "travel/grid/ways_back.hpp"

namespace gridtour {

/// Fills in the paths that are missing, with one search for each region: they follow its tree of
/// shortest ways from a central cell, and so may be far from the shortest. Among arrows or links
/// it takes two for each strong component, and one for each leg between components.
void add_tree_paths(const Grid& grid, std::span<const std::pair<Cell, Cell>> legs,
                    std::vector<Steps>& paths);

}  // namespace gridtour
