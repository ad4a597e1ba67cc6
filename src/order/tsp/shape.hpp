// The one place where open, fixed-end and free-start routes become closed tours.
//
// A route with two fixed ends is a tour that must use the edge between them. A route with a free
// end gets one more node, the free node, which is equally far from all others; if the route's other
// end is fixed, the tour must use the edge from there to the free node.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "problem/cost.hpp"

namespace gridtour {

struct TourShape {
  int nodes = 0;  ///< Without the free node.
  bool closed = true;
  int first = kNone;  ///< Where the route begins, if that is fixed.
  int last = kNone;   ///< Where an open route ends, if that is fixed. Never `first`.

  [[nodiscard]] int free_node() const {
    return !closed && (first == kNone || last == kNone) ? nodes : kNone;
  }
  [[nodiscard]] int size() const { return free_node() == kNone ? nodes : nodes + 1; }

  [[nodiscard]] std::optional<std::pair<int, int>> fixed_edge() const {
    if (closed || (first == kNone && last == kNone)) return std::nullopt;
    return std::pair(first == kNone ? nodes : first, last == kNone ? nodes : last);
  }
  [[nodiscard]] bool is_fixed(int a, int b) const {
    return fixed_edge() == std::pair(a, b) || fixed_edge() == std::pair(b, a);
  }
  /// Whether a tour's edge is a leg of the route.
  [[nodiscard]] bool is_walked(int a, int b) const {
    return a != nodes && b != nodes && !is_fixed(a, b);
  }

  /// The tour of an order of all nodes. Fixed ends are moved to their places.
  [[nodiscard]] std::vector<int> tour_of(std::vector<int> route) const {
    if (closed) return route;
    std::erase_if(route, [&](int node) { return node == first || node == last; });
    if (first != kNone) route.insert(route.begin(), first);
    if (last != kNone) route.push_back(last);
    if (free_node() != kNone) route.push_back(free_node());
    return route;
  }

  /// The nodes in walking order. A closed route's first node is not repeated.
  [[nodiscard]] std::vector<int> route_of(std::vector<int> tour) const {
    const int anchor = first != kNone || closed ? std::max(first, 0) : free_node();
    std::rotate(tour.begin(), std::ranges::find(tour, anchor), tour.end());
    if (tour.size() > 2 && is_fixed(tour[0], tour[1])) std::reverse(tour.begin() + 1, tour.end());
    std::erase(tour, free_node());
    return tour;
  }
};

}  // namespace gridtour
