#include "order/tsp/search/two_factor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/disjoint_sets.hpp"
#include "base/random.hpp"

namespace gridtour {
namespace {

/// How much an edge is disliked.
class Dislike {
 public:
  Dislike(const CandidateGraph& graph, const Noise& noise) : graph_(graph), noise_(noise) {}

  float operator()(int node, const Candidate& candidate) const {
    if (noise_.share == 0) return candidate.alpha;
    const Cost cost = candidate.weight - graph_.penalties[node] - graph_.penalties[candidate.node];
    const auto pair =
        static_cast<std::uint64_t>(node + 1) * (candidate.node + 1) + node + candidate.node;
    const float chance = static_cast<float>(Random::mix(pair + noise_.seed) >> 40) * 0x1p-24F;
    return candidate.alpha + chance * noise_.share * static_cast<float>(cost);
  }

 private:
  const CandidateGraph& graph_;
  Noise noise_;
};

std::vector<Links> greedy_paths(const CandidateGraph& graph, const Dislike& dislike) {
  const TourShape& shape = graph.shape;
  // Floats from 0 up sort as their bits do; the low half is the edge's place among the candidates.
  std::vector<std::uint64_t> edges;
  for (int node = 0; node < shape.nodes; ++node) {
    for (const Candidate& candidate : graph.candidates_of(node)) {
      if (std::isinf(candidate.alpha)) continue;
      const bool listed_twice =
          node > candidate.node &&
          std::ranges::count(graph.candidates_of(candidate.node), node, &Candidate::node) > 0;
      if (listed_twice) continue;
      const std::uint64_t rank = std::bit_cast<std::uint32_t>(dislike(node, candidate));
      edges.push_back(rank << 32 | (&candidate - graph.candidates.data()));
    }
  }
  std::ranges::sort(edges);

  std::vector<Links> links(shape.size());
  DisjointSets paths(shape.size());
  const auto offer = [&](const Edge& edge) {
    if (links[edge.a].has(kNone) && links[edge.b].has(kNone) && paths.join(edge.a, edge.b)) {
      link(links, edge);
    }
  };
  if (const auto fixed = shape.fixed_edge()) offer({fixed->first, fixed->second, kFixedWeight});
  for (const std::uint64_t edge : edges) {
    const auto place = static_cast<int>(edge & 0xffff'ffff);
    offer({place / graph.width, graph.candidates[place].node, graph.candidates[place].weight});
  }
  return links;
}

/// Dijkstra's algorithm over loose ends. A step adds an edge to a full node, which sheds another.
class Augmenter {
 public:
  Augmenter(const CandidateGraph& graph, const Improver& improver, const Dislike& dislike,
            std::vector<Links>& links)
      : graph_(graph),
        improver_(improver),
        dislike_(dislike),
        links_(links),
        labels_(links.size()) {}

  /// How far apart two nodes are at least.
  [[nodiscard]] float apart(int a, int b) const {
    return static_cast<float>(improver_.least_weight(a, b) - graph_.penalties[a] -
                              graph_.penalties[b]);
  }

  /// The nearest of the others that is still short of an edge.
  [[nodiscard]] int nearest(int node, std::span<const int> others) const {
    std::pair best(std::numeric_limits<float>::infinity(), kNone);
    for (const int other : others) {
      if (other != node && links_[other].has(kNone))
        best = std::min(best, {apart(node, other), other});
    }
    return best.second;
  }

  /// Whether a path was found among at most `patience` loose ends. With a `goal`, the search leans
  /// towards it, and so covers a strip in place of a disc.
  bool augment(int source, int goal, std::int64_t patience) {
    goal_ = goal;
    ++search_;
    labels_[source] = {search_, 0, 0};
    steps_.assign(1, {kNone, source, nullptr});
    queue_.assign(1, 0);
    while (!queue_.empty() && patience > 0) {
      std::ranges::pop_heap(queue_, std::greater{});
      const auto number = static_cast<int>(queue_.back() & 0xffff'ffff);
      queue_.pop_back();
      const int loose = steps_[number].loose;
      if (loose == kNone) {
        follow(number);
        return true;
      }
      if (labels_[loose].step != number) continue;
      --patience;
      expand(number, source);
    }
    return false;
  }

 private:
  struct Step {
    int previous;
    int loose;               // kNone if the added edge reaches a node with room.
    const Candidate* added;  // At the previous step's loose end.
  };
  struct Label {
    int search = 0;
    int step = 0;
    float cost = 0;
  };

  /// A path that came back to one of its loose ends could use an edge twice.
  [[nodiscard]] bool was_loose(int node, int number) const {
    if (labels_[node].search != search_) return false;
    while (number > labels_[node].step) number = steps_[number].previous;
    return number == labels_[node].step;
  }

  void expand(int number, int source) {
    const int loose = steps_[number].loose;
    for (const Candidate& candidate : graph_.candidates_of(loose)) {
      if (std::isinf(candidate.alpha) || links_[loose].has(candidate.node)) continue;
      const float cost = labels_[loose].cost + dislike_(loose, candidate);
      const auto push = [&](int freed) {
        constexpr float kLean = 0.15F;
        const float rank =
            goal_ == kNone || freed == kNone ? cost : cost + kLean * apart(goal_, freed);
        queue_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(rank)} << 32 | steps_.size());
        std::ranges::push_heap(queue_, std::greater{});
        steps_.push_back({number, freed, &candidate});
      };
      const Links& links = links_[candidate.node];
      if (links.has(kNone)) {
        if (candidate.node != source) push(kNone);
        continue;
      }
      for (const int side : {0, 1}) {
        Label& label = labels_[links.nodes[side]];
        if (links.weights[side] == kFixedWeight) continue;
        if (label.search == search_ && label.cost <= cost) continue;
        if (was_loose(candidate.node, number)) break;
        label = {search_, static_cast<int>(steps_.size()), cost};
        push(links.nodes[side]);
      }
    }
  }

  void follow(int last) {
    removed_.clear();
    added_.clear();
    for (const Step* step = &steps_[last]; step->added != nullptr; step = &steps_[step->previous]) {
      if (step->loose != kNone) removed_.push_back({step->loose, step->added->node});
      added_.push_back({steps_[step->previous].loose, step->added->node, step->added->weight});
    }
    relink(links_, removed_, added_);
  }

  const CandidateGraph& graph_;
  const Improver& improver_;
  const Dislike& dislike_;
  std::vector<Links>& links_;
  int goal_ = kNone;
  int search_ = 0;
  std::vector<Label> labels_;
  std::vector<Step> steps_;
  std::vector<std::uint64_t> queue_;  // A cost's bits, and a step.
  std::vector<Edge> removed_;
  std::vector<Edge> added_;
};

}  // namespace

std::vector<Links> near_two_factor(const CandidateGraph& graph, const Improver& improver,
                                   const Noise& noise, const Budget& budget) {
  const Dislike dislike(graph, noise);
  std::vector<Links> links = greedy_paths(graph, dislike);
  Augmenter augmenter(graph, improver, dislike, links);
  std::vector<int> short_nodes;
  for (int node = 0; node < graph.shape.nodes; ++node) {
    if (links[node].has(kNone)) short_nodes.push_back(node);
  }
  // Near pairs go first. Each round may search four times as far, while that stays linear in all.
  constexpr std::int64_t kWorkForEachNode = 16;
  constexpr std::int64_t kShortSearch = 256;
  constexpr std::int64_t kAimAbove = 1'000'000'000;
  const std::int64_t most_work = kWorkForEachNode * graph.shape.nodes;
  const std::int64_t free_ends = graph.shape.free_node() != kNone ? 2 : 0;
  for (std::int64_t patience = 4;; patience *= 4) {
    const std::int64_t count = std::ssize(short_nodes);
    if (count <= free_ends || patience * count >= most_work) break;
    // Aimed paths are worse, so only the long searches of large jobs aim.
    const bool aims = patience * graph.shape.nodes > kAimAbove && count * count < most_work;
    for (const int node : short_nodes) {
      if (patience >= kShortSearch && budget.spent()) return links;
      while (
          links[node].has(kNone) &&
          augmenter.augment(node, aims ? augmenter.nearest(node, short_nodes) : kNone, patience)) {
      }
    }
    std::erase_if(short_nodes, [&](int node) { return !links[node].has(kNone); });
  }
  return links;
}

}  // namespace gridtour
