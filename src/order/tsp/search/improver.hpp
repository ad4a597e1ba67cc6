// Lin-Kernighan search (1973) whose steps are sequential exchanges of up to four edges, after
// Helsgaun (2000), and local double-bridge kicks (Applegate, Cook and Rohe, 2003).
//
// Everything is tried on a TrialTour and reported as a Change, so a trial's cost does not depend on
// the size of the tour.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "order/tsp/search/trial_tour.hpp"

namespace gridtour {

struct Depth {
  int edges = Move::kMostEdges;  ///< In one step; 3 or 4.
  int steps = 1;                 ///< In one chain.
};

class Improver {
 public:
  virtual ~Improver() = default;

  virtual Cost weight(int a, int b) = 0;
  /// A quick bound on the weight.
  [[nodiscard]] virtual Cost least_weight(int a, int b) const = 0;
  /// The cheapest patch by a candidate edge from a cycle to a node with another label than the
  /// cycle's, if it costs less than `limit`.
  virtual Patch cheapest_patch(std::span<const Links> links, std::span<const int> cycle,
                               std::span<const int> labels, Cost limit) = 0;
  /// The cheapest patch by this edge.
  virtual Patch patch_between(std::span<const Links> links, int a, int c) = 0;
  /// Looks for a better tour that lacks one of the node's edges.
  virtual void improve(const TourOrder& base, int node, Change& change) = 0;
  /// Breaks the tour near the node and mends it. Reports the result unless it is worse.
  virtual void kick(const TourOrder& base, int node, Random random, Change& change) = 0;

  TrialTour tour;
  Depth depth;
  std::int64_t work = 0;  ///< Counts exchanges that were weighed.
};

template <Distances D>
class alignas(64) LinKernighan final : public Improver {
 public:
  LinKernighan(D distances, const CandidateGraph& graph)
      : graph_(graph), weights_(std::move(distances), graph) {}

  Cost weight(int a, int b) override { return weights_(a, b); }
  [[nodiscard]] Cost least_weight(int a, int b) const override { return weights_.at_least(a, b); }

  Patch cheapest_patch(std::span<const Links> links, std::span<const int> cycle,
                       std::span<const int> labels, Cost limit) override {
    Patch best{.cost = limit};
    const int label = labels[cycle.front()];
    for (const int node : cycle) {
      for (const Candidate& candidate : graph_.candidates_of(node)) {
        if (labels[candidate.node] == label) continue;
        weights_.try_patches(links, node, candidate.node, candidate.weight, best);
      }
    }
    return best.cost < limit ? best : Patch{};
  }

  Patch patch_between(std::span<const Links> links, int a, int c) override {
    Patch best;
    weights_.try_patches(links, a, c, weights_(a, c), best);
    return best;
  }

  void improve(const TourOrder& base, int node, Change& change) override {
    tour.begin(base);
    const bool improved = run_chain(node, 0) > 0 || run_chain(node, 1) > 0;
    waiting_.clear();
    tour.end(improved ? &change : nullptr);
  }

  void kick(const TourOrder& base, int node, Random random, Change& change) override {
    constexpr std::size_t kMostPieces = 400;
    tour.begin(base);
    Cost gain = double_bridge(node, random);
    for (std::size_t next = 0; next < waiting_.size(); ++next) {
      if (tour.is_unchanged() || tour.pieces() > kMostPieces) break;
      const int from = std::exchange(waiting_[next], kNone);
      for (const int side : {0, 1}) {
        // The old edges have been tried before.
        if (tour.links(from).born[side] == 0) continue;
        const Cost gained = run_chain(from, side);
        gain += gained;
        if (gained > 0) break;
      }
    }
    waiting_.clear();
    tour.end(gain >= 0 && !tour.is_unchanged() ? &change : nullptr);
  }

 private:
  void wake(int node) {
    if (std::ranges::find(waiting_, node) == waiting_.end()) waiting_.push_back(node);
  }

  int wander(int node, Random& random) const {
    constexpr int kSteps = 40;
    for (int step = 0; step < kSteps; ++step) {
      const int pick = random.below(graph_.width + 1);
      const int next = pick < graph_.width ? graph_.candidates_of(node)[pick].node
                                           : tour.links(node).nodes[random.below(2)];
      if (next != graph_.shape.free_node()) node = next;
    }
    return node;
  }

  /// Swaps two stretches of the tour, which no sequential exchange can undo. Returns the gain.
  Cost double_bridge(int node, Random& random) {
    constexpr int kEdges = 4;
    constexpr int kAttempts = 16;
    std::array<std::pair<int, Edge>, kEdges> picked{};  // Cuts, with their edges in tour order.
    int count = 0;
    for (int attempt = 0; attempt < kAttempts && count < kEdges; ++attempt) {
      const int a = attempt == 0 ? node : wander(node, random);
      const int side = random.below(2);
      Edge edge{a, tour.links(a).nodes[side], tour.links(a).weights[side]};
      const TourCut cut = tour.cut(edge.a, edge.b);
      if (cut.first_is_after) std::swap(edge.a, edge.b);
      const auto is_same = [&](const auto& other) { return other.first == cut.position; };
      if (edge.cost == kFixedWeight || std::any_of(&picked[0], &picked[count], is_same)) continue;
      picked[count++] = {cut.position, edge};
    }
    if (count < kEdges) return 0;
    std::ranges::sort(picked, {}, &std::pair<int, Edge>::first);

    Move move{.edges = kEdges};
    Cost gain = 0;
    for (std::size_t i = 0; i < kEdges; ++i) {
      const Edge& edge = picked[i].second;
      move.nodes[2 * i] = edge.a;
      move.nodes[2 * i + 1] = edge.b;
      move.cuts[i] = tour.cut(edge.a, edge.b);
      move.weights[i] = weights_(edge.b, picked[i ^ 2].second.a);
      gain += edge.cost - move.weights[i];
      wake(edge.a);
      wake(edge.b);
    }
    tour.make(move, {4, 6, 0, 2});
    return gain;
  }

  /// Makes steps from one edge until the tour is better, and returns the gain, or 0.
  [[gnu::flatten]] Cost run_chain(int first, int side) {
    Cost gain = tour.links(first).weights[side];
    move_.nodes[0] = first;
    move_.nodes[1] = tour.links(first).nodes[side];
    const TrialTour::Mark mark = tour.begin_chain();
    for (int step = 1;; ++step) {
      // The last step has no use for a move that does not close with a gain.
      best_promise_ = step < depth.steps ? -kUnreachable : kUnreachable;
      best_.edges = 0;
      known_cuts_ = 0;
      if (const Cost gained = extend<1>(gain); gained > 0) {
        tour.make(move_);
        tour.for_each_touched(mark, [&](int node) { wake(node); });
        return gained;
      }
      if (best_.edges == 0) break;
      tour.make(best_);  // Its closing edge needs no weight: the next step removes it.
      gain = best_gain_;
      move_.nodes[1] = best_.nodes[2 * best_.edges - 1];
    }
    tour.undo_to(mark);
    return 0;
  }

  /// With `kRemoved` edges gone, tries each next pair of an added and a removed edge.
  template <int kRemoved>
  Cost extend(Cost gain) {
    constexpr std::size_t kNext = std::size_t{2} * kRemoved;
    const int loose = move_.nodes[kNext - 1];
    const Links& own = tour.links(loose);
    for (const Candidate& candidate : graph_.candidates_of(loose)) {
      const Cost left = gain - candidate.weight;
      if (left <= 0) break;
      if (own.has(candidate.node)) continue;
      move_.nodes[kNext] = candidate.node;
      move_.weights[kRemoved - 1] = candidate.weight;
      const Links& links = tour.links(candidate.node);
      for (int side = 0; side < 2; ++side) {
        const int freed = links.nodes[side];
        if (is_removed<kRemoved>(candidate.node, freed)) continue;
        ++work;
        move_.nodes[kNext + 1] = freed;
        known_cuts_ = std::min(known_cuts_, kRemoved);
        const Cost open_gain = left + links.weights[side];
        const Cost closing = weights_.at_least(move_.nodes[0], freed);
        if (const Cost gained = close<kRemoved + 1>(open_gain, closing); gained > 0) return gained;
        if constexpr (kRemoved + 1 < Move::kMostEdges) {
          if (kRemoved + 1 < depth.edges) {
            if (const Cost gained = extend<kRemoved + 1>(open_gain); gained > 0) return gained;
            continue;
          }
        }
        // A chain that strays far from its first node seldom closes.
        const Cost promise = open_gain - closing / 4;
        if (promise > best_promise_ && links.born[side] != tour.chain()) {
          remember<kRemoved + 1>(open_gain, promise);
        }
      }
    }
    return 0;
  }

  template <int kRemoved>
  [[nodiscard]] bool is_removed(int a, int b) const {
    bool found = false;
    for (std::size_t i = 0; i < kRemoved; ++i) {
      const int first = move_.nodes[2 * i];
      const int second = move_.nodes[2 * i + 1];
      found |= ((first ^ second) == (a ^ b)) & ((first == a) | (first == b));
    }
    return found;
  }

  template <int kEdges>
  bool closes() {
    for (; known_cuts_ < kEdges; ++known_cuts_) {
      const std::size_t i = known_cuts_;
      move_.cuts[i] = tour.cut(move_.nodes[2 * i], move_.nodes[2 * i + 1]);
    }
    move_.edges = kEdges;
    return move_.closes<kEdges>();
  }

  /// The gain of closing the move now, if that gives a tour. `weight` is a bound on the last
  /// edge's.
  template <int kEdges>
  Cost close(Cost gain, Cost weight) {
    const int first = move_.nodes[0];
    const int last = move_.nodes[2 * kEdges - 1];
    if (weight >= gain || first == last || !closes<kEdges>()) return 0;
    if constexpr (D::kSearches) weight = weights_.below(first, last, gain);
    move_.weights[kEdges - 1] = weight;
    return gain - weight;
  }

  template <int kEdges>
  void remember(Cost gain, Cost promise) {
    if (gain <= graph_.candidates_of(move_.nodes[2 * kEdges - 1])[0].weight) return;
    if (move_.nodes[0] == move_.nodes[2 * kEdges - 1] || !closes<kEdges>()) return;
    best_ = move_;
    best_gain_ = gain;
    best_promise_ = promise;
  }

  const CandidateGraph& graph_;
  TourWeights<D> weights_;
  Move move_;
  int known_cuts_ = 0;
  Move best_;
  Cost best_gain_ = 0;
  Cost best_promise_ = 0;
  std::vector<int> waiting_;
};

}  // namespace gridtour
