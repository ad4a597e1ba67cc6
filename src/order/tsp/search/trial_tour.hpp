// One thread's view of the tour, on which it tries sequential exchanges and then takes them back.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "order/tsp/search/candidate_graph.hpp"
#include "order/tsp/search/tour_order.hpp"

namespace gridtour {

/// An exchange of up to four edges. Edge i, from node 2i to node 2i + 1, is removed.
struct Move {
  static constexpr int kMostEdges = 4;

  int edges = 0;
  std::array<int, std::size_t{2} * kMostEdges> nodes{};
  std::array<TourCut, kMostEdges> cuts{};
  std::array<Cost, kMostEdges> weights{};  ///< Of the edge added at node 2i + 1.

  /// Sets which end of a piece (see exchange.hpp) each node is.
  template <class Ends>
  void find_ends(int count, Ends& ends) const {
    for (int i = 0; i < count; ++i) {
      int rank = 0;
      for (int j = 0; j < count; ++j) rank += static_cast<int>(cuts[j].position < cuts[i].position);
      ends[2 * i] = 2 * rank + static_cast<int>(cuts[i].first_is_after);
      ends[2 * i + 1] = ends[2 * i] ^ 1;
    }
  }

  /// Whether joining node 2i + 1 to node 2i + 2, and the last to the first, gives one tour.
  template <int kEdges>
  [[nodiscard]] bool closes() const {
    std::array<int, std::size_t{2} * kEdges> ends;   // NOLINT(*-member-init): all are set below.
    std::array<int, std::size_t{2} * kEdges> mates;  // NOLINT(*-member-init)
    find_ends(kEdges, ends);
    for (int i = 1; i < 2 * kEdges; i += 2) {
      const int other = ends[(i + 1) % (2 * kEdges)];
      mates[ends[i]] = other;
      mates[other] = ends[i];
    }
    return follow_pieces(kEdges, mates, [](int /*piece*/, bool /*forwards*/) {});
  }
};

class TrialTour {
 public:
  struct Mark {
    TrialOrder::Mark order;
    std::size_t log = 0;
    std::uint64_t hash = 0;
  };

  void set_links(std::vector<Links> links) { links_ = std::move(links); }
  /// Follows a change that was made to the shared tour.
  void adopt(const Change& change) { relink(links_, change.removed, change.added); }

  void begin(const TourOrder& base) {
    order_.reset(base);
    chain_ = 1;
  }
  /// Takes back the whole trial, and lists the edges that it changed.
  void end(Change* change);

  [[nodiscard]] const Links& links(int node) const { return links_[node]; }
  [[nodiscard]] const std::vector<Links>& all_links() const { return links_; }
  [[nodiscard]] TourCut cut(int a, int b) const { return {order_.position(a), order_.position(b)}; }
  [[nodiscard]] std::size_t pieces() const { return order_.pieces(); }
  /// Whether the trial has led back to the tour that it began with.
  [[nodiscard]] bool is_unchanged() const { return hash_ == 0; }

  [[nodiscard]] int chain() const { return chain_; }
  Mark begin_chain() {
    ++chain_;
    return {order_.mark(), log_.size(), hash_};
  }
  void undo_to(const Mark& mark);
  /// Calls `visit(node)` for the nodes whose edges have changed since the mark.
  template <class Visit>
  void for_each_touched(const Mark& mark, Visit&& visit) const {
    for (std::size_t k = mark.log; k < log_.size(); ++k) visit(log_[k].first);
  }

  /// Adds an edge from each node 2i + 1 to node `partners[i]`. The result must be one tour.
  void make(const Move& move, const std::array<int, Move::kMostEdges>& partners);
  /// Makes a move that `closes`.
  void make(const Move& move);

 private:
  void toggle(int a, int b);

  std::vector<Links> links_;
  TrialOrder order_;
  std::vector<std::pair<int, Links>> log_;
  std::vector<std::pair<int, Links>> results_;
  std::uint64_t hash_ = 0;
  int chain_ = 0;
};

}  // namespace gridtour
