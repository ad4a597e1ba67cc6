#include "order/tsp/search/two_factor.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "order/tsp/blocks.hpp"
#include "order/tsp/search/greedy_paths.hpp"

namespace gridtour {
namespace {

/// Dijkstra's algorithm over loose ends. A step adds an edge to a full node, which sheds another.
/// It stays within one block, and gives up a search that reaches the border.
class Augmenter {
 public:
  Augmenter(const CandidateGraph& graph, const Improver& improver, const Dislike& dislike,
            std::vector<Links>& links, const Block& block)
      : graph_(graph),
        improver_(improver),
        dislike_(dislike),
        links_(links),
        block_(block),
        labels_(block.size()) {}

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
    label_of(source) = {search_, 0, 0};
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
      if (label_of(loose).step != number) continue;
      --patience;
      if (!expand(number, source)) return false;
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

  Label& label_of(int node) { return labels_[node - block_.begin]; }

  /// A path that came back to one of its loose ends could use an edge twice.
  [[nodiscard]] bool was_loose(int node, int number) {
    if (label_of(node).search != search_) return false;
    while (number > label_of(node).step) number = steps_[number].previous;
    return number == label_of(node).step;
  }

  /// False at the border.
  bool expand(int number, int source) {
    const int loose = steps_[number].loose;
    for (const Candidate& candidate : graph_.candidates_of(loose)) {
      if (std::isinf(candidate.alpha) || links_[loose].has(candidate.node)) continue;
      if (!block_.has(candidate.node)) return false;
      const float cost = label_of(loose).cost + dislike_(loose, candidate);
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
        if (!block_.has(links.nodes[side])) return false;
        Label& label = label_of(links.nodes[side]);
        if (links.weights[side] == kFixedWeight) continue;
        if (label.search == search_ && label.cost <= cost) continue;
        if (was_loose(candidate.node, number)) break;
        label = {search_, static_cast<int>(steps_.size()), cost};
        push(links.nodes[side]);
      }
    }
    return true;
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
  Block block_;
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
  std::vector<Links> links = greedy_paths(graph, dislike, *budget.workers);
  constexpr std::int64_t kShortSearch = 256;
  if (Block::count(graph.shape.nodes) > 1) {
    for_each_block(*budget.workers, graph.shape.nodes, [&](const Block& block, int /*worker*/) {
      Augmenter augmenter(graph, improver, dislike, links, block);
      for (std::int64_t patience = 4; patience < kShortSearch && !budget.spent(); patience *= 4) {
        for (int node = block.begin; node < block.end; ++node) {
          while (links[node].has(kNone) && augmenter.augment(node, kNone, patience)) {
          }
        }
      }
    });
  }
  Augmenter augmenter(graph, improver, dislike, links, {.end = graph.shape.size()});
  std::vector<int> short_nodes;
  for (int node = 0; node < graph.shape.nodes; ++node) {
    if (links[node].has(kNone)) short_nodes.push_back(node);
  }
  // Near pairs go first. Each round may search four times as far, while that stays linear in all.
  constexpr std::int64_t kWorkForEachNode = 16;
  constexpr std::int64_t kAimAbove = 1'000'000'000;
  const std::int64_t most_work = kWorkForEachNode * graph.shape.nodes;
  // A last node that has no edge at all is patched in far more cheaply.
  const std::int64_t free_ends = graph.shape.free_node() != kNone ? 2 : 1;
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
