#include "order/tsp/search/local_search.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "order/tsp/search/slack.hpp"

namespace gridtour {
namespace {

/// Each thread holds its own links, and the batches are too short to keep more of them busy.
constexpr int kMostThreads = 8;

/// Larger batches keep threads busier; smaller ones lose fewer changes to each other.
class BatchSize {
 public:
  explicit BatchSize(int nodes) : most_(std::clamp(nodes / 32, 2, 512)) {}

  [[nodiscard]] int get() const { return std::min(static_cast<int>(size_), most_); }
  void update(int found, int dropped) {
    constexpr double kBearableLoss = 0.1;
    size_ *= dropped > kBearableLoss * found ? 0.9 : 1.03;
    size_ = std::clamp<double>(size_, std::min(8, most_), most_);
  }

 private:
  int most_;
  double size_ = 16;
};

/// Visits every node once in each `nodes` calls. Calls in a row give nodes far apart, and a round
/// later each one's successor, whose data is likely still in the processor's cache.
class Sweep {
 public:
  explicit Sweep(int nodes)
      : nodes_(nodes), lanes_(std::clamp(nodes / 64, 1, 512)), rounds_((nodes - 1) / lanes_ + 1) {}

  int next() {
    while (true) {
      const std::int64_t turn = turn_++;
      const std::int64_t node = turn % lanes_ * rounds_ + turn / lanes_ % rounds_;
      if (node < nodes_) return static_cast<int>(node);
    }
  }

 private:
  int nodes_;
  int lanes_;
  int rounds_;
  std::int64_t turn_ = 0;
};

/// This share of the nodes, which have the most slack.
std::vector<bool> slackest(const std::vector<float>& slacks, double share) {
  std::vector<float> sorted = slacks;
  const auto least =
      sorted.begin() + static_cast<int>((1 - share) * static_cast<double>(slacks.size()));
  std::ranges::nth_element(sorted, least);
  std::vector<bool> is_chosen(slacks.size());
  for (std::size_t node = 0; node < slacks.size(); ++node) is_chosen[node] = slacks[node] >= *least;
  return is_chosen;
}

/// Draws nodes in proportion to their slack.
class Roulette {
 public:
  explicit Roulette(const std::vector<float>& slacks) {
    double total = 0;
    totals_.reserve(slacks.size());
    for (const float slack : slacks) totals_.push_back(total += slack + 1);
  }

  int draw(Random& random) const {
    const auto at = std::ranges::lower_bound(totals_, random.fraction() * totals_.back());
    return static_cast<int>(at - totals_.begin());
  }

 private:
  std::vector<double> totals_;
};

}  // namespace

LocalSearch::LocalSearch(const CandidateGraph& graph, const MakeImprover& make_improver,
                         int threads)
    : graph_(graph), workers_(std::min(threads, kMostThreads)) {
  for (int worker = 0; worker < workers_.count(); ++worker) {
    improvers_.push_back(make_improver(graph));
  }
}

void LocalSearch::start(std::vector<int> tour) {
  std::vector<Links> links(tour.size());
  cost_ = 0;
  int from = tour.back();
  for (const int to : tour) {
    const bool is_fixed = graph_.shape.is_fixed(from, to);
    const Cost weight = is_fixed ? kFixedWeight : improvers_[0]->weight(from, to);
    links[from].nodes[1] = to;
    links[to].nodes[0] = from;
    links[from].weights[1] = links[to].weights[0] = weight;
    if (!is_fixed) cost_ += weight - graph_.penalties[from] - graph_.penalties[to];
    from = to;
  }
  for (const auto& improver : std::span(improvers_).subspan(1)) improver->tour.set_links(links);
  improvers_[0]->tour.set_links(std::move(links));
  order_.emplace(std::move(tour));
}

std::int64_t LocalSearch::work() const {
  std::int64_t total = 0;
  for (const auto& improver : improvers_) total += improver->work;
  return total;
}

template <class Trial>
void LocalSearch::run_batch(int trials, const Budget& budget, Trial&& trial) {
  if (static_cast<int>(changes_.size()) < trials) changes_.resize(trials);
  const int chunk = 1 + trials / 32;
  workers_.for_each((trials + chunk - 1) / chunk, [&](int part, int worker) {
    const bool is_late = budget.spent();
    for (int index = part * chunk; index < std::min(trials, (part + 1) * chunk); ++index) {
      changes_[index].clear();
      if (!is_late) trial(*improvers_[worker], index, changes_[index]);
    }
  });
}

bool LocalSearch::commit(const Change& change) {
  if (!order_->apply(change)) return false;
  for (const auto& improver : improvers_) improver->tour.adopt(change);
  cost_ -= change.gain;
  return true;
}

void LocalSearch::descend(Depth depth, const Budget& budget, double share) {
  for (const auto& improver : improvers_) improver->depth = depth;
  const int size = order_->size();
  std::vector<bool> is_waiting =
      share < 1 ? slackest(slacks_of(graph_, links()), share) : std::vector<bool>(size, true);
  std::deque<int> waiting;
  Sweep sweep(size);
  for (int turn = 0; turn < size; ++turn) {
    if (const int node = sweep.next(); is_waiting[node]) waiting.push_back(node);
  }
  const auto wake = [&](int node) {
    if (!is_waiting[node]) waiting.push_back(node);
    is_waiting[node] = true;
  };

  BatchSize batch(size);
  while (!waiting.empty() && !budget.spent()) {
    const int trials = std::min(batch.get(), static_cast<int>(waiting.size()));
    run_batch(trials, budget, [&](Improver& improver, int index, Change& change) {
      improver.improve(*order_, waiting[index], change);
    });
    int found = 0;
    int dropped = 0;
    for (int index = 0; index < trials; ++index) {
      const int node = waiting.front();
      waiting.pop_front();
      is_waiting[node] = false;
      const Change& change = changes_[index];
      if (change.gain <= 0) continue;
      ++found;
      wake(node);
      if (!commit(change)) {
        ++dropped;
        continue;
      }
      for (const Edge& edge : change.added) {
        wake(edge.a);
        wake(edge.b);
      }
    }
    batch.update(found, dropped);
    budget.report(cost_);
  }
}

void LocalSearch::kick(const Kicks& kicks, Random& random, const Budget& budget) {
  constexpr int kWorkOfAKick = 20;
  for (const auto& improver : improvers_) improver->depth = kicks.depth;
  const std::int64_t work_before = work();
  BatchSize batch(order_->size());
  std::optional<Roulette> sites;
  int draws_left = 0;
  while (work() - work_before < kicks.work && cost_ > kicks.goal && !budget.spent()) {
    const std::uint64_t seed = random.next();
    const int trials = batch.get();
    if ((draws_left -= trials) < 0) {
      sites.emplace(slacks_of(graph_, links()));
      draws_left = order_->size() / 8;
    }
    run_batch(trials, budget, [&](Improver& improver, int index, Change& change) {
      Random own(seed, index);
      const int node = sites->draw(own);
      improver.work += kWorkOfAKick;
      improver.kick(*order_, node, own, change);
    });
    int found = 0;
    int dropped = 0;
    for (const Change& change : std::span(changes_.data(), trials)) {
      if (change.removed.empty()) continue;
      ++found;
      dropped += static_cast<int>(!commit(change));
    }
    batch.update(found, dropped);
    budget.report(cost_);
  }
}

}  // namespace gridtour
