#include "order/tsp/proof/one_tree_search.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "order/tsp/proof/edge_choices.hpp"
#include "order/tsp/proof/tours.hpp"

namespace gridtour::proof {
namespace {

/// How a subgradient ascent runs: its steps, and its first and last step size.
struct AscentPace {
  int steps;
  double first_size;
  double decay;
};

class OneTreeSearch {
 public:
  OneTreeSearch(ProofState& state, std::int64_t most_trees)
      : state_(state),
        size_(state.size()),
        trees_left_(most_trees),
        shift_(std::max(0, kTourBits - static_cast<int>(std::bit_width(
                                           static_cast<std::uint64_t>(state.cost()))))),
        weights_(static_cast<std::size_t>(size_) * size_),
        heaviest_(weights_.size()),
        edges_(size_),
        degrees_(size_),
        waiting_(size_) {}

  void run() {
    Branch root{EdgeChoices(size_), std::vector<Cost>(size_)};
    for (int a = 0; a < size_; ++a) {
      for (int b = 0; b < a; ++b) {
        if (state_.is_fixed(a, b)) root.choices.force(a, b);
        if (state_.costs()(a, b) > state_.wanted()) root.choices.ban(a, b);
      }
    }
    std::vector<Branch> open{root};
    for (AscentPace pace = kRootPace; !open.empty(); pace = kBranchPace) {
      if (trees_left_ <= 0 || state_.must_stop()) break;
      Branch branch = std::move(open.back());
      open.pop_back();
      if (ascend(branch, pace)) split(std::move(branch), open);
    }
    Cost bound = kUnreachable;
    for (const Branch& branch : open) bound = std::min(bound, branch.bound);
    state_.raise_bound(bound);
  }

 private:
  using Choice = EdgeChoices::Choice;

  /// Costs are shifted up until a tour has this many bits, so that whole penalties are fine enough.
  static constexpr int kTourBits = 40;
  static constexpr Cost kMostPenalty = Cost{1} << 57;
  /// Added to a banned edge's weight and taken from a forced one's: more than penalties can undo.
  static constexpr Cost kDecisive = Cost{1} << 62;
  static constexpr AscentPace kRootPace{150, 1.5, 0.98};
  static constexpr AscentPace kBranchPace{20, 1.5, 0.92};
  static constexpr double kMomentum = 0.5;

  struct Branch {
    EdgeChoices choices;
    std::vector<Cost> penalties;
    Cost bound = 0;
  };
  /// A node that is not yet in the tree, and its lightest edge to the tree.
  struct Waiting {
    Cost weight;
    int node;
    int parent;
  };

  [[nodiscard]] Cost scaled(int a, int b) const { return state_.costs()(a, b) << shift_; }
  [[nodiscard]] Wide scaled_wanted() const { return Wide{state_.wanted()} * (Wide{1} << shift_); }

  void load_weights(const EdgeChoices& choices) {
    for (int a = 0; a < size_; ++a) {
      for (int b = 0; b < size_; ++b) {
        const Choice choice = choices(a, b);
        weights_[a * size_ + b] = choice == Choice::kFree     ? scaled(a, b)
                                  : choice == Choice::kForced ? -kDecisive
                                                              : kDecisive;
      }
    }
  }

  /// Prim's algorithm on all nodes but 0. Each edge is (parent, child), parents first.
  void span(const std::vector<Cost>& penalties) {
    int count = size_ - 2;
    for (int i = 0; i < count; ++i) waiting_[i] = {kDecisive + kUnreachable, i + 2, 1};
    for (int newest = 1; count > 0;) {
      const Cost* row = &weights_[static_cast<std::size_t>(newest) * size_];
      const Cost penalty = penalties[newest];
      Cost least = kDecisive + kUnreachable;
      int lightest = 0;
      for (int i = 0; i < count; ++i) {
        Waiting& entry = waiting_[i];
        const Cost weight = row[entry.node] + penalty + penalties[entry.node];
        // A mask, since a branch here is mispredicted half the time.
        entry.parent ^= (entry.parent ^ newest) & -static_cast<int>(weight < entry.weight);
        entry.weight = std::min(weight, entry.weight);
        lightest = entry.weight < least ? i : lightest;
        least = std::min(least, entry.weight);
      }
      const Waiting joined = waiting_[lightest];
      edges_[size_ - count] = {joined.parent, joined.node, joined.weight};
      waiting_[lightest] = waiting_[--count];
      newest = joined.node;
    }
  }

  /// The lightest 1-tree, whose first two edges are node 0's. Returns its bound, scaled.
  Wide build_tree(const std::vector<Cost>& penalties) {
    --trees_left_;
    state_.charge(std::int64_t{size_} * size_);
    edges_[0].cost = edges_[1].cost = kDecisive + kUnreachable;
    for (int node = 1; node < size_; ++node) {
      const Edge edge{0, node, weights_[node] + penalties[0] + penalties[node]};
      if (edge.cost < edges_[1].cost) edges_[1] = edge;
      if (edges_[1].cost < edges_[0].cost) std::swap(edges_[0], edges_[1]);
    }
    span(penalties);
    std::fill(degrees_.begin(), degrees_.end(), 0);
    Wide bound = 0;
    for (const Edge& edge : edges_) {
      if (edge.cost > kDecisive / 2) return Wide{kDecisive} * kDecisive;
      bound += scaled(edge.a, edge.b);
      ++degrees_[edge.a];
      ++degrees_[edge.b];
    }
    for (int node = 0; node < size_; ++node) bound += Wide{penalties[node]} * (degrees_[node] - 2);
    return bound;
  }

  /// Whether the tree just built ends its branch: by its bound, or by being a tour.
  bool settles(Wide bound) {
    if (bound > scaled_wanted()) return true;
    if (*std::max_element(degrees_.begin(), degrees_.end()) > 2) return false;
    state_.offer(tour_from_edges(state_.costs(), edges_));
    return true;
  }

  /// Tunes the penalties and bans what they rule out. Returns whether the branch is still open.
  bool ascend(Branch& branch, const AscentPace& pace) {
    if (branch.choices.contradictory() || branch.bound > state_.wanted()) return false;
    load_weights(branch.choices);
    std::vector<Cost> penalties = branch.penalties;
    std::vector<double> direction(size_);
    Wide best = -Wide{kDecisive} * kDecisive;
    double step_size = pace.first_size;
    for (int step = 0; step < pace.steps; ++step, step_size *= pace.decay) {
      const Wide bound = build_tree(penalties);
      if (settles(bound)) return false;
      if (bound > best) {
        best = bound;
        branch.penalties = penalties;
      }
      const auto gap = static_cast<double>((Wide{state_.cost()} << shift_) - best);
      move_penalties(penalties, direction, step_size * gap);
    }
    if (best > 0) branch.bound = std::max(branch.bound, static_cast<Cost>(best >> shift_));
    ban_dear_edges(branch, static_cast<Cost>(std::min<Wide>(
                               scaled_wanted() - build_tree(branch.penalties), kUnreachable)));
    if (branch.choices.contradictory()) return false;
    load_weights(branch.choices);
    return !settles(build_tree(branch.penalties));
  }

  void move_penalties(std::vector<Cost>& penalties, std::vector<double>& direction,
                      double reach) const {
    int norm = 0;
    for (const int degree : degrees_) norm += (degree - 2) * (degree - 2);
    const double length = std::min(reach / norm, static_cast<double>(kMostPenalty) / size_);
    for (int node = 0; node < size_; ++node) {
      direction[node] = kMomentum * direction[node] + (1 - kMomentum) * (degrees_[node] - 2);
      penalties[node] = std::clamp(penalties[node] + static_cast<Cost>(length * direction[node]),
                                   -kMostPenalty, kMostPenalty);
    }
  }

  /// Bans each edge that would raise the tree's bound by more than `slack`, were it swapped for
  /// the heaviest edge that it can replace.
  void ban_dear_edges(Branch& branch, Cost slack) {
    const auto consider = [&](int a, int b, Cost replaced) {
      if (branch.choices(a, b) != Choice::kFree) return;
      const Cost weight = scaled(a, b) + branch.penalties[a] + branch.penalties[b];
      if (weight - replaced > slack) branch.choices.ban(a, b);
    };
    for (int node = 1; node < size_; ++node) {
      heaviest_[node * size_ + node] = -kDecisive;
      if (node != edges_[0].b) consider(0, node, edges_[1].cost);
    }
    for (int i = 2; i < size_; ++i) {
      const Edge& edge = edges_[i];
      for (int j = 1; j < i; ++j) {
        const int other = j == 1 ? 1 : edges_[j].b;
        const Cost replaced = std::max(heaviest_[edge.a * size_ + other], edge.cost);
        heaviest_[edge.b * size_ + other] = heaviest_[other * size_ + edge.b] = replaced;
        if (other != edge.a) consider(edge.b, other, replaced);
      }
    }
  }

  /// Branches on the longest free tree edge at a node that has too many.
  void split(Branch branch, std::vector<Branch>& open) const {
    const auto merit = [&](const Edge& edge) {
      const bool crowded = std::max(degrees_[edge.a], degrees_[edge.b]) > 2;
      return std::tuple(branch.choices(edge.a, edge.b) == Choice::kFree, crowded,
                        state_.costs()(edge.a, edge.b));
    };
    const Edge edge =
        *std::max_element(edges_.begin(), edges_.end(),
                          [&](const Edge& p, const Edge& q) { return merit(p) < merit(q); });
    open.push_back(branch);
    open.back().choices.force(edge.a, edge.b);
    branch.choices.ban(edge.a, edge.b);
    open.push_back(std::move(branch));
  }

  ProofState& state_;
  int size_;
  std::int64_t trees_left_;
  int shift_;
  std::vector<Cost> weights_;
  std::vector<Cost> heaviest_;  ///< For two nodes, the heaviest edge on the tree's path.
  std::vector<Edge> edges_;
  std::vector<int> degrees_;
  std::vector<Waiting> waiting_;
};

}  // namespace

void prove_by_one_trees(ProofState& state, std::int64_t most_trees) {
  OneTreeSearch(state, most_trees).run();
}

}  // namespace gridtour::proof
