#pragma once

#include <gridtour/map.hpp>

#include <optional>
#include <span>

#include "problem/corridors.hpp"

namespace gridtour {

/// For `four` moves on plain two-way floor, with a node at each of `cells`, all in the depot's
/// region. Absent if there are more junctions than `most`, as there are on any open floor.
std::optional<Corridors> corridors_of(const Map& map, std::span<const Cell> cells, int depot,
                                      int most);

}  // namespace gridtour
