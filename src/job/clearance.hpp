#pragma once

#include <gridtour/map.hpp>

namespace gridtour {

/// Makes a wall of every cell whose centre is within `radius` cells of a wall's centre. A distance
/// transform in two passes, down the columns and along the rows: exact, and linear in the cells.
void grow_walls(MapData& map, double radius);

}  // namespace gridtour
