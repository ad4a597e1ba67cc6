#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "problem/distances.hpp"

namespace gridtour {

/// For each vertex, the arcs that leave it. Each edge gives one in each direction.
class ArcLists {
 public:
  struct Arc {
    int to = 0;
    std::uint32_t cost = 0;
  };

  ArcLists() = default;
  ArcLists(int vertices, std::span<const Edge> edges)
      : starts_(vertices + 1), arcs_(2 * edges.size()) {
    for (const Edge& edge : edges) {
      ++starts_[edge.a];
      ++starts_[edge.b];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [a, b, cost] : edges) {
      arcs_[--starts_[a]] = {b, static_cast<std::uint32_t>(cost)};
      arcs_[--starts_[b]] = {a, static_cast<std::uint32_t>(cost)};
    }
  }

  [[nodiscard]] std::size_t arcs() const { return arcs_.size(); }
  std::span<const Arc> operator[](int vertex) const {
    return {arcs_.data() + starts_[vertex], arcs_.data() + starts_[vertex + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Arc> arcs_;
};

}  // namespace gridtour
