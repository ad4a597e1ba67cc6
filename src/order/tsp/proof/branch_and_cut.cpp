#include "order/tsp/proof/branch_and_cut.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <CoinError.hpp>

#include "order/tsp/proof/branching.hpp"
#include "order/tsp/proof/polish.hpp"
#include "order/tsp/proof/relaxation.hpp"
#include "order/tsp/proof/separator.hpp"
#include "order/tsp/proof/tours.hpp"

namespace gridtour::proof {
namespace {

constexpr int kNearest = 6;
/// Pricing and guessing tours wait until the rest has done this many times their last work.
constexpr int kPricingPause = 3;
constexpr int kGuessingPause = 15;
constexpr std::int64_t kWorkPerGuessedNode = 500;
/// Beyond this many open branches times nodes, the search goes depth first to save memory.
constexpr std::int64_t kMostOpenNodes = 2'000'000;
/// So many rounds of a branch may be spent on bringing in edges before they count as stalling.
constexpr int kMostRoughRounds = 50;

/// Cutting has stalled when so many rounds close less than this share of the gap.
struct Patience {
  int rounds;
  double share;
};
constexpr Patience kRootPatience{8, 0.03};
constexpr Patience kBranchPatience{3, 0.1};

/// The best tour's edges, and those to each node's nearest few.
std::vector<Edge> starting_edges(ProofState& state) {
  const int size = state.size();
  std::vector<Edge> edges;
  std::vector<Edge> nearest;
  for (int place = 0; place < size && !state.must_stop(); ++place) {
    const int node = state.tour()[place];
    const Cost* row = state.costs().row(node);
    const int next = state.tour()[(place + 1) % size];
    edges.push_back({node, next, row[next]});
    nearest.clear();
    // Starting from the node itself spreads the edges among equally near ones.
    for (int other = node + 1; (other = other == size ? 0 : other) != node; ++other) {
      if (std::ssize(nearest) == kNearest) {
        if (row[other] >= nearest.back().cost) continue;
        nearest.pop_back();
      }
      const auto later = std::find_if(nearest.begin(), nearest.end(),
                                      [&](const Edge& edge) { return edge.cost > row[other]; });
      nearest.insert(later, {node, other, row[other]});
    }
    edges.insert(edges.end(), nearest.begin(), nearest.end());
    state.charge(2 * std::int64_t{size});
  }
  return edges;
}

class BranchAndCut {
 public:
  explicit BranchAndCut(ProofState& state)
      : state_(state),
        near_edges_(starting_edges(state)),
        relaxation_(state),
        separator_(state),
        random_(state.seed(), 1) {}

  void run() {
    if (state_.must_stop()) return;
    open_.emplace(0, Branch{std::make_shared<Relaxation::Snapshot>(first_programme()), nullptr});
    while (!open_.empty() && !state_.finished() && !state_.must_stop()) {
      const bool is_crowded = std::ssize(open_) * state_.size() > kMostOpenNodes;
      const auto next = open_.extract(is_crowded ? std::prev(open_.end()) : open_.begin());
      bound_ = next.key();
      if (!is_closed()) explore(next.mapped());
      is_root_ = false;
      state_.raise_bound(bound_of_others());
    }
  }

 private:
  /// The tours that obey the branch cuts of a programme, and one more.
  struct Branch {
    std::shared_ptr<const Relaxation::Snapshot> parent;
    CutPtr cut;
  };
  enum class Judgement : std::uint8_t { kClosed, kToSplit, kUndecided };

  [[nodiscard]] Relaxation::Snapshot first_programme() const {
    Relaxation::Snapshot programme;
    for (const Edge& edge : NeighbourLists(state_.size(), near_edges_).edges()) {
      programme.edges.push_back({edge.a, edge.b});
    }
    if (const auto& fixed = state_.task().fixed) {
      programme.cuts.push_back(branch_cut({fixed->first, fixed->second}, Cut::Kind::kAtMost));
    }
    return programme;
  }

  [[nodiscard]] Cost bound_of_others() const {
    return std::min(undecided_bound_, open_.empty() ? kUnreachable : open_.begin()->first);
  }

  void explore(const Branch& branch) {
    relaxation_.load(*branch.parent);
    if (branch.cut) relaxation_.add_cuts({&branch.cut, 1});
    Judgement verdict = cut_until_stalled();
    if (verdict == Judgement::kToSplit) verdict = split();
    if (verdict == Judgement::kUndecided) undecided_bound_ = std::min(undecided_bound_, bound_);
  }

  Judgement cut_until_stalled() {
    objectives_.clear();
    rough_rounds_ = 0;
    std::optional<Judgement> verdict;
    while (!verdict) {
      const bool is_solved = relaxation_.solve();
      if (state_.must_stop()) return Judgement::kUndecided;
      verdict = is_solved ? improve_programme() : mend_programme();
    }
    return *verdict;
  }

  /// An infeasible programme may only be short of edges.
  std::optional<Judgement> mend_programme() {
    const Prices prices = price();
    if (is_closed()) return Judgement::kClosed;
    if (relaxation_.add_edges(prices.attractive_edges()) > 0) return {};
    return Judgement::kUndecided;
  }

  /// Adds edges and cuts. Gives a verdict if it has none to add.
  std::optional<Judgement> improve_programme() {
    const double objective = relaxation_.objective();
    const double gap = static_cast<double>(state_.wanted()) - objective;
    std::optional<Prices> prices;
    if (gap < 0 || state_.work() >= next_pricing_) prices = price();
    if (is_closed()) return Judgement::kClosed;
    if (prices && gap < 0 && relaxation_.add_edges(prices->attractive_edges()) > 0) return {};

    // So many edges are missing that the solution says little.
    const bool is_rough = prices && objective - static_cast<double>(prices->bound()) > gap;
    if (is_rough) next_pricing_ = 0;
    objectives_.push_back(objective);
    const std::vector<CutPtr> cuts = study_solution(is_rough);
    if (cuts.empty() && !prices) prices = price();
    if (is_closed()) return Judgement::kClosed;
    if (!cuts.empty() && !has_stalled()) {
      relaxation_.drop_idle_cuts();
      if (prices && !is_rough) relaxation_.drop_dear_edges();
    }
    const int added = prices ? relaxation_.add_edges(prices->attractive_edges()) : 0;
    if (is_rough && added > 0 && ++rough_rounds_ <= kMostRoughRounds) objectives_.clear();
    relaxation_.add_cuts(cuts);
    if (state_.must_stop()) return Judgement::kUndecided;
    if (added == 0 && cuts.empty()) return Judgement::kToSplit;
    return {};
  }

  /// Finds the cuts that are worth adding. A solution that is a tour is always offered.
  std::vector<CutPtr> study_solution(bool is_rough) {
    const Support support = relaxation_.support();
    const bool is_whole = std::ssize(support.edges()) == state_.size();
    std::vector<CutPtr> cuts;
    if (!is_rough && !has_stalled()) {
      cuts = separator_.subtours_and_combs(support, relaxation_.binding_cuts());
    } else if (is_rough || is_root_ || is_whole) {
      cuts = separator_.subtours(support);
    }
    const bool is_due = !is_rough && state_.work() >= next_guess_;
    if (((is_whole && cuts.empty()) || is_due) && !state_.must_stop()) guess_tour(support);
    return cuts;
  }

  [[nodiscard]] bool has_stalled() const {
    const Patience patience = is_root_ ? kRootPatience : kBranchPatience;
    if (std::ssize(objectives_) <= patience.rounds) return false;
    const double before =
        *std::min_element(objectives_.end() - 1 - patience.rounds, objectives_.end());
    const double gap = std::abs(static_cast<double>(state_.wanted()) - before);
    return objectives_.back() - before <= patience.share * gap;
  }

  [[nodiscard]] bool is_closed() const { return bound_ > state_.wanted(); }

  /// Raises this branch's bound from the LP's duals.
  Prices price() {
    const std::int64_t start = state_.work();
    Prices prices(relaxation_.duals(), live_, state_);
    const bool is_best = prices.bound() >= bound_;
    bound_ = std::max(bound_, prices.bound());
    state_.raise_bound(std::min(bound_, bound_of_others()));
    if (is_root_ && is_best && !is_closed()) {
      prices.eliminate(live_);
      root_prices_ = prices;
    }
    next_pricing_ = state_.work() + kPricingPause * (state_.work() - start);
    return prices;
  }

  /// Builds a tour from the most used edges.
  void guess_tour(const Support& support) {
    const std::int64_t start = state_.work();
    std::vector<UsedEdge> used = support.edges();
    random_.shuffle(used);
    std::stable_sort(used.begin(), used.end(),
                     [](const UsedEdge& p, const UsedEdge& q) { return p.use > q.use; });
    std::vector<Edge> edges;
    const CostMatrix& costs = state_.costs();
    if (const auto& fixed = state_.task().fixed)
      used.insert(used.begin(), {fixed->first, fixed->second});
    edges.reserve(used.size() + near_edges_.size());
    for (const UsedEdge& edge : used) edges.push_back({edge.a, edge.b, costs(edge.a, edge.b)});
    std::vector<int> tour = tour_from_edges(costs, edges);
    edges.insert(edges.end(), near_edges_.begin(), near_edges_.end());
    tour = polish_tour(std::move(tour), NeighbourLists(state_.size(), edges), state_);
    if (state_.offer(tour) && root_prices_) root_prices_->eliminate(live_);
    state_.charge(kWorkPerGuessedNode * state_.size());
    next_guess_ = state_.work() + kGuessingPause * (state_.work() - start);
  }

  Judgement split() {
    const std::optional<Split> halves = choose_split(relaxation_, state_);
    if (!halves) return Judgement::kClosed;
    const auto parent = std::make_shared<const Relaxation::Snapshot>(relaxation_.snapshot());
    for (const CutPtr& cut : *halves) open_.emplace(bound_, Branch{parent, cut});
    return Judgement::kToSplit;
  }

  ProofState& state_;
  std::vector<Edge> near_edges_;
  Relaxation relaxation_;
  Separator separator_;
  Random random_;
  LiveEdges live_;
  std::optional<Prices> root_prices_;
  std::multimap<Cost, Branch> open_;  ///< By their bounds.
  /// Of the branches that were left for lack of time, or because the LP could not be solved.
  Cost undecided_bound_ = kUnreachable;
  Cost bound_ = 0;                  ///< Of the branch in hand.
  std::vector<double> objectives_;  ///< Of its latest rounds of cuts.
  int rough_rounds_ = 0;
  bool is_root_ = true;
  std::int64_t next_pricing_ = 0;
  std::int64_t next_guess_ = 0;
};

}  // namespace

void prove_by_branch_and_cut(ProofState& state) {
  try {
    BranchAndCut(state).run();
  } catch (const CoinError&) {
    return;  // Clp gave up. The state keeps its best tour, and the bound that was proved so far.
  }
}

}  // namespace gridtour::proof
