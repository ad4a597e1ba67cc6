#pragma once

#include "travel/grid/grid.hpp"
#include "travel/travel.hpp"

namespace gridtour {

/// Travel between distinct floor cells: by a closed form on open ground, and otherwise by searches.
std::unique_ptr<Travel> grid_travel(std::shared_ptr<const Grid> grid, std::span<const Cell> cells);

/// The same, always by searches: of the subgoal graph if one is given, and else of the cells. On
/// one-way floor, only what searches forwards holds: `nearest_from` and `finder`.
std::unique_ptr<Travel> searching_travel(std::shared_ptr<const Grid> grid,
                                         std::span<const Cell> cells,
                                         const SubgoalGraph* subgoals = nullptr);

}  // namespace gridtour
