// What joins travel and order. Nodes are numbered from 0; order sees nothing else of them.
// A distance is asked for in the direction of walking. An `Edge` has none, unless it is called
// an arc: that leads from `a` to `b`.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "problem/cost.hpp"

namespace gridtour {

/// A handle that is cheap to copy. Each thread takes its own copy, since queries may fill a cache,
/// but no answer depends on what was asked before. The triangle inequality need not hold. Queries
/// in a row that share a node are the cheapest.
///   d(a, b)                the distance from a to b
///   d.below(a, b, limit)   the distance if it is under `limit`, else a value from `limit` up
///   d.at_least(a, b)       a bound that is always quick to give
///   d.estimate(a, b)       the distance where it is at hand, else the best bound that is
///   D::kSearches           whether a far pair is slow to answer, so that bounds are worth asking
template <class D>
concept Distances = std::copy_constructible<D> && requires(D& d, int a, int b, Cost limit) {
  { d.size() } -> std::same_as<int>;
  { d(a, b) } -> std::same_as<Cost>;
  { d.below(a, b, limit) } -> std::same_as<Cost>;
  { d.at_least(a, b) } -> std::same_as<Cost>;
  { d.estimate(a, b) } -> std::same_as<Cost>;
  { D::kSearches } -> std::convertible_to<bool>;
};

/// Distances for code outside the inner loops.
using Measure = std::function<Cost(int from, int to)>;

/// Every distance, stored. Copies share the entries.
class CostMatrix {
 public:
  static constexpr bool kSearches = false;

  explicit CostMatrix(int size)
      : size_(size),
        store_(std::make_shared<std::vector<Cost>>(static_cast<std::size_t>(size) * size)),
        entries_(store_->data()) {}

  /// For symmetric distances: each pair is asked for once.
  template <class Distance>
  static CostMatrix filled(int size, Distance&& distance) {
    CostMatrix matrix(size);
    for (int a = 0; a < size; ++a) {
      for (int b = 0; b < a; ++b) matrix.set_both_ways(a, b, distance(a, b));
    }
    return matrix;
  }

  template <class Distance>
  static CostMatrix filled_each_way(int size, Distance&& distance) {
    CostMatrix matrix(size);
    for (int from = 0; from < size; ++from) {
      for (int to = 0; to < size; ++to) matrix.set(from, to, from == to ? 0 : distance(from, to));
    }
    return matrix;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] const Cost* row(int a) const { return entries_ + index(a, 0); }
  Cost operator()(int a, int b) const { return entries_[index(a, b)]; }
  [[nodiscard]] Cost below(int a, int b, Cost /*limit*/) const { return (*this)(a, b); }
  [[nodiscard]] Cost at_least(int a, int b) const { return (*this)(a, b); }
  [[nodiscard]] Cost estimate(int a, int b) const { return (*this)(a, b); }
  void set(int from, int to, Cost cost) { entries_[index(from, to)] = cost; }
  void set_both_ways(int a, int b, Cost cost) {
    entries_[index(a, b)] = entries_[index(b, a)] = cost;
  }

 private:
  [[nodiscard]] std::size_t index(int a, int b) const {
    return static_cast<std::size_t>(a) * size_ + b;
  }

  int size_;
  std::shared_ptr<std::vector<Cost>> store_;
  Cost* entries_;
};

struct Edge {
  int a = 0;
  int b = 0;
  Cost cost = 0;
};

/// An edge's weight: its cost plus the penalties of both its nodes.
inline double penalised(const Edge& edge, std::span<const double> penalties) {
  return static_cast<double>(edge.cost) + penalties[edge.a] + penalties[edge.b];
}

struct Neighbour {
  int node = 0;
  Cost cost = 0;
};

/// For each node, some others, nearest first. Stored as one array with a start for each node.
class NeighbourLists {
 public:
  NeighbourLists() = default;
  enum class Ends : std::uint8_t { both, first, second };

  /// Lists each edge once at these of its ends, with its least cost.
  NeighbourLists(int size, std::span<const Edge> edges, Ends ends = Ends::both);

  [[nodiscard]] int size() const { return static_cast<int>(starts_.size()) - 1; }
  std::span<const Neighbour> operator[](int node) const {
    return {entries_.data() + starts_[node], entries_.data() + starts_[node + 1]};
  }
  /// Each edge once, from its lower node, sorted by its nodes.
  [[nodiscard]] std::vector<Edge> edges() const;

 private:
  std::vector<std::size_t> starts_{0};
  std::vector<Neighbour> entries_;
};

}  // namespace gridtour
