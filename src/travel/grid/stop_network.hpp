// A map's subgoal graph with one job's stops joined to it. It answers as `Stops` and `Flood` do,
// with vertices in place of spots.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "travel/grid/flood.hpp"
#include "travel/grid/subgoal_graph.hpp"

namespace gridtour {

class StopNetwork {
 public:
  /// The cells must be distinct.
  StopNetwork(const Grid& grid, const SubgoalGraph& graph, std::span<const Cell> cells);

  [[nodiscard]] const SubgoalGraph& graph() const { return graph_; }
  [[nodiscard]] int vertices() const { return static_cast<int>(nodes_.size()); }
  /// Each node's vertex.
  [[nodiscard]] const std::vector<int>& spots() const { return vertices_; }
  [[nodiscard]] int node_at(int vertex) const { return nodes_[vertex]; }
  /// No arc costs less than 2 to this power.
  [[nodiscard]] int bucket_shift() const { return bucket_shift_; }
  [[nodiscard]] double search_microseconds() const;

  template <class Follow>
  void for_each_arc(int vertex, Follow&& follow) const {
    if (vertex < graph_.size()) {
      for (const ArcLists::Arc arc : graph_.arcs()[vertex]) follow(arc);
    }
    for (const ArcLists::Arc arc : stop_arcs_[vertex]) follow(arc);
  }

 private:
  const SubgoalGraph& graph_;
  int bucket_shift_;
  std::vector<int> vertices_;
  std::vector<int> nodes_;  // For each vertex; kNone at a mere corner.
  ArcLists stop_arcs_;
};

/// Dijkstra's algorithm. For one thread.
class NetworkSearch {
 public:
  explicit NetworkSearch(const StopNetwork& network)
      : network_(network), queue_(network.graph().lend_queue()) {}

  /// Calls `visit(vertex, cost)`, nearest first to within `disorder()`, until it returns false.
  template <class Visit>
  void from(int source, Visit&& visit) {
    VertexQueue& queue = *queue_;
    queue.clear(network_.vertices());
    const int shift = network_.bucket_shift();
    queue.push_to_bucket(source, 0, shift);
    queue.empty_buckets([&](int vertex, Cost here) {
      if (!visit(vertex, here)) return false;
      network_.for_each_arc(vertex, [&, costs = queue.all_costs()](ArcLists::Arc arc) {
        if (here + arc.cost < costs[arc.to]) queue.push_to_bucket(arc.to, here + arc.cost, shift);
      });
      return true;
    });
  }

  /// Gives every vertex the label of its nearest source, the smallest where they tie.
  void label_from(const std::vector<Flood::Source>& sources);

  [[nodiscard]] Cost cost(int vertex) const { return queue_->cost(vertex); }
  [[nodiscard]] int label(int vertex) const { return queue_->tag(vertex); }
  [[nodiscard]] Cost disorder() const { return Cost{1} << network_.bucket_shift(); }

 private:
  const StopNetwork& network_;
  std::shared_ptr<VertexQueue> queue_;
};

}  // namespace gridtour
