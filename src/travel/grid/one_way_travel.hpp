#pragma once

#include "travel/grid/grid.hpp"
#include "travel/travel.hpp"

namespace gridtour {

/// Travel between distinct floor cells among arrows or one-way links.
std::unique_ptr<Travel> one_way_travel(std::shared_ptr<const Grid> grid,
                                       std::span<const Cell> cells);

}  // namespace gridtour
