// How far apart a job's nodes are. The calls here are coarse, so they can be virtual; hot loops
// take one of the `AnyDistances` types as a template parameter.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <variant>
#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"
#include "problem/finder.hpp"
#include "problem/travel_properties.hpp"
#include "travel/distances/graph_distances.hpp"
#include "travel/distances/point_distances.hpp"
#include "travel/distances/units.hpp"

namespace gridtour {

using AnyDistances = std::variant<CostMatrix, PointDistances, GraphDistances>;

/// What a search needs. Distances between far-apart nodes may be a little too long, never short.
struct NeighbourGraph {
  AnyDistances distances;
  std::shared_ptr<const NeighbourLists> neighbours;  ///< They connect each region.
  bool has_far_legs = false;                         ///< As requested.
};

struct NeighbourRequest {
  int nearest = 8;            ///< Neighbours for each node. With 0, just enough to connect them.
  std::vector<int> hubs{};    ///< Nodes that far-away ones will often be measured to.
  bool has_far_legs = false;  ///< Other far-apart nodes will often be measured too.
};

class Travel {
 public:
  virtual ~Travel() = default;

  [[nodiscard]] virtual int size() const = 0;
  [[nodiscard]] virtual Units units() const = 0;
  [[nodiscard]] virtual TravelProperties properties() const = 0;

  [[nodiscard]] virtual bool has_walls() const { return false; }
  /// A bound on a distance that takes no search.
  [[nodiscard]] virtual Cost at_least(int from, int to) const = 0;

  /// About how long `nearest_from` takes.
  [[nodiscard]] virtual double search_seconds() const = 0;
  /// About how long `matrix` takes on one thread.
  [[nodiscard]] virtual double matrix_microseconds() const = 0;
  /// Every exact distance; absent if the budget ran out.
  [[nodiscard]] virtual std::optional<CostMatrix> matrix(const Budget& budget) const = 0;
  /// As the budget runs out, nodes get fewer neighbours, or not quite their nearest.
  [[nodiscard]] virtual NeighbourGraph neighbour_graph(const NeighbourRequest& request,
                                                       const Budget& budget) const = 0;
  /// Readies a graph for a search. It learns from `edges`, whose costs are those of real walks.
  virtual void complete(NeighbourGraph& /*graph*/, std::span<const Edge> /*edges*/,
                        const Budget& /*budget*/) const {}

  /// For each node, the source from which it is nearest. Ties go to the one that is listed first.
  [[nodiscard]] virtual std::vector<Neighbour> nearest_from(std::span<const int> sources) const = 0;
  /// For each node, the goal that is nearest from it. One-way travel must override this.
  [[nodiscard]] virtual std::vector<Neighbour> nearest_to(std::span<const int> goals) const {
    if (!properties().symmetric) throw std::logic_error("one-way travel cannot search backwards");
    return nearest_from(goals);
  }
  /// Ties between nodes go to the smaller rank.
  [[nodiscard]] virtual std::unique_ptr<Finder> finder(std::vector<int> ranks) const = 0;

  /// A minimum spanning forest over all pairs, where a pair weighs its distance plus both nodes'
  /// penalties. The edges' costs are without the penalties. Absent if the budget does not afford
  /// it.
  [[nodiscard]] virtual std::optional<std::vector<Edge>> spanning_tree(
      std::span<const Cost> penalties, const Budget& budget) const = 0;

  /// A fair order of the nodes, in about linear time. Among walls it is a walk around a tree of
  /// paths, from `first` to `last` (either may be kNone) or, if `closed`, all the way round.
  /// Elsewhere it follows a space-filling curve. Empty for a matrix.
  [[nodiscard]] virtual std::vector<int> rough_order(int /*first*/, int /*last*/,
                                                     bool /*closed*/) const {
    return {};
  }
};

/// `Travel::nearest_from`, for distances that are quick to give.
template <Distances D>
std::vector<Neighbour> nearest_sources(const D& distances, std::span<const int> sources) {
  std::vector<Neighbour> nearest(distances.size(), {kNone, kUnreachable});
  for (const int source : sources) {
    for (int node = 0; node < distances.size(); ++node) {
      const Cost cost = distances(source, node);
      if (cost < nearest[node].cost) nearest[node] = {source, cost};
    }
  }
  return nearest;
}

}  // namespace gridtour
