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
  std::vector<int> vertices_;
  std::vector<int> nodes_;  // For each vertex; kNone at a mere corner.
  ArcLists stop_arcs_;
};

/// Dijkstra's algorithm. For one thread.
class NetworkSearch {
 public:
  explicit NetworkSearch(const StopNetwork& network)
      : network_(network), queue_(network.graph().lend_queue()) {}

  /// Calls `visit(vertex, cost)`, nearest first, until it returns false.
  template <class Visit>
  void from(int source, Visit&& visit) {
    VertexQueue& queue = *queue_;
    queue.clear(network_.vertices());
    for (queue.push(source, 0, 0, 0); !queue.empty();) {
      const VertexQueue::Entry here = queue.pop();
      if (here.key != queue.cost(here.vertex)) continue;
      if (!visit(here.vertex, here.key)) return;
      network_.for_each_arc(here.vertex, [&](ArcLists::Arc arc) {
        const Cost cost = here.key + arc.cost;
        if (cost < queue.cost(arc.to)) queue.push(arc.to, cost, cost, 0);
      });
    }
  }

  /// Gives every vertex the label of its nearest source, the smallest where they tie.
  void label_from(const std::vector<Flood::Source>& sources);

  [[nodiscard]] Cost cost(int vertex) const { return queue_->cost(vertex); }
  [[nodiscard]] int label(int vertex) const { return queue_->tag(vertex); }
  [[nodiscard]] static Cost disorder() { return 0; }

 private:
  const StopNetwork& network_;
  std::shared_ptr<VertexQueue> queue_;
};

}  // namespace gridtour
