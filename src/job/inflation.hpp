#pragma once

#include <gridtour/map.hpp>

#include <vector>

namespace gridtour {

/// For each cell, the distance in cells from its centre to that of the nearest cell that is not
/// floor; infinite if there is none. Exact, and linear in the cells: the lower envelope of
/// parabolas (Felzenszwalb and Huttenlocher, 2012).
std::vector<float> distances_to_walls(const MapData& map);

/// Multiplies the cost of floor within `radius` cells of a wall. As in Nav2's inflation layer, the
/// surcharge falls exponentially from the edge of the `clearance`, and ends at the radius.
void inflate_walls(MapData& map, double clearance, double radius);

}  // namespace gridtour
