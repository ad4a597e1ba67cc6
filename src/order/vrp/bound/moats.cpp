#include "order/vrp/bound/moats.hpp"

#include <algorithm>
#include <numeric>

#include "base/disjoint_sets.hpp"

namespace gridtour::vrp {

Moats::Moats(const Problem& problem, std::vector<Edge> tree) : clusters_(problem.regions().size()) {
  for (int task = 0; task < problem.tasks(); ++task) {
    if (problem.places(task).size() > 1) continue;
    clusters_[problem.places(task).front()].prizes += problem.exact_prize(task);
  }
  bool all_start = true;
  bool all_end = true;
  for (const CompiledAgent& agent : problem.agents()) {
    agent.start == kNone ? all_start = false : clusters_[agent.start].has_start = true;
    agent.end == kNone ? all_end = false : clusters_[agent.end].has_end = true;
  }
  std::ranges::stable_sort(tree, {}, &Edge::cost);
  DisjointSets sets(static_cast<int>(clusters_.size()));
  std::vector<int> cluster_of(clusters_.size());
  std::iota(cluster_of.begin(), cluster_of.end(), 0);
  std::vector<double> radii(clusters_.size());
  for (const Edge& edge : tree) {
    Cluster joined;
    const double radius = static_cast<double>(edge.cost) / 2;
    for (const int node : {edge.a, edge.b}) {
      const int index = cluster_of[sets.find(node)];
      Cluster& part = clusters_[index];
      const int times = (all_start && !part.has_start ? 1 : 0) + (all_end && !part.has_end ? 1 : 0);
      part.crossings = times * (radius - radii[index]);
      part.parent = static_cast<int>(clusters_.size());
      joined = {joined.prizes + part.prizes, 0, kNone, joined.has_start || part.has_start,
                joined.has_end || part.has_end};
    }
    sets.join(edge.a, edge.b);
    cluster_of[sets.find(edge.a)] = static_cast<int>(clusters_.size());
    clusters_.push_back(joined);
    radii.push_back(radius);
  }
}

double Moats::bound(double price) const {
  std::vector<double> within(clusters_.size());
  double sum = 0;
  for (std::size_t k = 0; k < clusters_.size(); ++k) {
    const Cluster& cluster = clusters_[k];
    const double least = std::min(cluster.prizes, within[k] + price * cluster.crossings);
    (cluster.parent == kNone ? sum : within[cluster.parent]) += least;
  }
  return sum;
}

}  // namespace gridtour::vrp
