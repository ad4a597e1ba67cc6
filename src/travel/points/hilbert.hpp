#pragma once

#include <vector>

#include "travel/distances/point_distances.hpp"

namespace gridtour {

/// The nodes along a Hilbert curve through their first two coordinates. In the plane, a tour in
/// that order is about a third longer than the best (after Platzman and Bartholdi, 1989).
std::vector<int> hilbert_order(const PointDistances& points);

}  // namespace gridtour
