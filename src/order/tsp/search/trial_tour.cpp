#include "order/tsp/search/trial_tour.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace gridtour {

void TrialTour::end(Change* change) {
  results_.clear();
  if (change != nullptr) {
    for (const auto& entry : log_) {
      const bool is_first = entry.second.born == std::array{0, 0};
      if (is_first) results_.emplace_back(entry.first, links_[entry.first]);
    }
  }
  undo_to({});
  for (const auto& [node, after] : results_) {
    const Links& before = links_[node];
    for (const int side : {0, 1}) {
      if (node < before.nodes[side] && !after.has(before.nodes[side])) {
        change->removed.push_back({node, before.nodes[side], before.weights[side]});
        change->gain += before.weights[side];
      }
      if (node < after.nodes[side] && !before.has(after.nodes[side])) {
        change->added.push_back({node, after.nodes[side], after.weights[side]});
        change->gain -= after.weights[side];
      }
    }
  }
}

void TrialTour::undo_to(const Mark& mark) {
  for (; log_.size() > mark.log; log_.pop_back()) links_[log_.back().first] = log_.back().second;
  order_.undo_to(mark.order);
  hash_ = mark.hash;
}

void TrialTour::toggle(int a, int b) {
  hash_ ^= Random::mix(static_cast<std::uint64_t>(std::min(a, b)) << 32 | std::max(a, b));
}

void TrialTour::make(const Move& move) {
  std::array<int, Move::kMostEdges> partners{};
  for (int i = 0; i + 1 < move.edges; ++i) partners[i] = 2 * i + 2;
  make(move, partners);
}

void TrialTour::make(const Move& move, const std::array<int, Move::kMostEdges>& partners) {
  decltype(move.nodes) ends{};
  decltype(move.nodes) mates{};
  std::array<int, Move::kMostEdges> cuts{};
  std::array<IndexShift, Move::kMostEdges> shifts{};
  move.find_ends(move.edges, ends);
  for (int i = 0; i < move.edges; ++i) {
    const int end = ends[2 * i + 1];
    cuts[end / 2] = move.cuts[i].position;
    mates[end] = ends[partners[i]];
    mates[ends[partners[i]]] = end;
  }
  const std::span<const int> sorted(cuts.data(), move.edges);
  find_shifts(sorted, mates, shifts);
  order_.apply(sorted, shifts);

  for (int k = 0; k < 2 * move.edges; ++k) {
    const int node = move.nodes[k];
    if (!links_[node].has(kNone)) log_.emplace_back(node, links_[node]);
    links_[node].cut(move.nodes[k ^ 1]);
  }
  for (int i = 0; i < move.edges; ++i) {
    const int a = move.nodes[2 * i + 1];
    const int b = move.nodes[partners[i]];
    links_[a].join(b, move.weights[i], chain_);
    links_[b].join(a, move.weights[i], chain_);
    toggle(a, b);
    toggle(a, move.nodes[(2 * i + 1) ^ 1]);
  }
}

}  // namespace gridtour
