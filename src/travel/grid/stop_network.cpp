#include "travel/grid/stop_network.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "problem/effort.hpp"

namespace gridtour {

// Stops are subgoals too, so that on open floor each is joined to a few others, and not to all.
StopNetwork::StopNetwork(const Grid& grid, const SubgoalGraph& graph, std::span<const Cell> cells)
    : graph_(graph),
      bucket_shift_(std::countr_zero(
          std::bit_floor(static_cast<std::uint64_t>(grid.open_ground().straight)))),
      nodes_(graph.size(), kNone) {
  ClearGround clear = graph.clear_ground();
  std::vector<std::pair<int, int>> added;  // Spots and their vertices.
  for (const Cell cell : cells) {
    int vertex = graph.vertex_at(cell);
    if (vertex == kNone) {
      vertex = vertices();
      nodes_.emplace_back();
      added.emplace_back(grid.spot_of(cell), vertex);
      clear.add_subgoal(cell);
    }
    nodes_[vertex] = static_cast<int>(vertices_.size());
    vertices_.push_back(vertex);
  }
  std::ranges::sort(added);

  std::vector<Edge> edges;
  for (int vertex = graph.size(); vertex < vertices(); ++vertex) {
    const Cell cell = cells[nodes_[vertex]];
    clear.scan(graph.floor(), cell, true, [&](Cell met) {
      int other = graph.vertex_at(met);
      if (other == kNone) {
        other = std::ranges::lower_bound(added, std::pair(grid.spot_of(met), 0))->second;
      }
      if (other < vertex) edges.push_back({vertex, other, grid.open_ground()(cell, met)});
    });
  }
  stop_arcs_ = ArcLists(vertices(), edges);
}

double StopNetwork::search_microseconds() const {
  return effort::subgoal_search_microseconds(
      vertices(), static_cast<double>(graph_.arcs().arcs() + stop_arcs_.arcs()));
}

void NetworkSearch::label_from(const std::vector<Flood::Source>& sources) {
  VertexQueue& queue = *queue_;
  queue.clear(network_.vertices());
  const auto reach = [&](int vertex, Cost cost, int label) {
    if (cost < queue.cost(vertex)) {
      queue.push(vertex, cost, cost, label);
    } else if (cost == queue.cost(vertex) && label < queue.tag(vertex)) {
      queue.retag(vertex, label);
    }
  };
  for (const Flood::Source& source : sources) reach(source.spot, source.cost, source.label);
  while (!queue.empty()) {
    const VertexQueue::Entry here = queue.pop();
    if (here.key != queue.cost(here.vertex)) continue;
    const int label = queue.tag(here.vertex);
    network_.for_each_arc(here.vertex,
                          [&](ArcLists::Arc arc) { reach(arc.to, here.key + arc.cost, label); });
  }
}

}  // namespace gridtour
