#include "travel/distances/hub_labels.hpp"

#include <cmath>
#include <cstdint>
#include <numeric>

#include "base/heap.hpp"
#include "base/random.hpp"

namespace gridtour {

/// Takes hubs in turn. Each is the node that the most ways pass which no earlier hub covers, in the
/// tree of such ways from a random node (after Delling, Goldberg, Pajor and Werneck, 2014).
class LabelBuilder {
 public:
  LabelBuilder(const NeighbourLists& forward, const NeighbourLists* backward)
      : forward_(forward),
        backward_(backward),
        costs_(forward.size(), kUnreachable),
        parents_(forward.size()),
        counts_(forward.size()),
        is_hub_(forward.size()) {
    labels_.out_.resize(forward.size());
    if (backward != nullptr) labels_.in_.resize(forward.size());
  }

  std::optional<HubLabels> build(double most_work, const Budget& budget) {
    constexpr std::size_t kTreeWorthAChoice = 12;
    constexpr int kHubsBetweenChecks = 8;
    std::vector<int> roots(forward_.size());
    std::iota(roots.begin(), roots.end(), 0);
    Random(1).shuffle(roots);
    for (const int root : roots) {
      while (!is_hub_[root]) {
        search(forward_, labels_.out_[root], ins(), root);
        add_hub(settled_.size() < kTreeWorthAChoice ? root : busiest());
        if (hubs_ % kHubsBetweenChecks != 0) continue;
        budget.report();
        if (is_too_slow(most_work) || budget.spent()) return std::nullopt;
      }
    }
    return std::move(labels_);
  }

 private:
  using Labels = std::vector<std::vector<HubLabels::Entry>>;
  struct Farther {
    bool operator()(const Neighbour& a, const Neighbour& b) const { return a.cost > b.cost; }
  };

  Labels& ins() { return backward_ == nullptr ? labels_.out_ : labels_.in_; }

  /// Most of the work is still to come after the first hubs, so a build that will fail ends early.
  [[nodiscard]] bool is_too_slow(double most_work) const {
    constexpr double kLeastShareDone = 0.1;
    const double done = std::max(kLeastShareDone, std::pow(1.0 * hubs_ / forward_.size(), 0.25));
    return work_ > done * most_work;
  }

  /// Settles the nodes whose way from the root no hub covers yet.
  void search(const NeighbourLists& arcs, SpreadLabel::Label own, const Labels& others, int root) {
    constexpr double kWorkForANode = 60;
    for (const int node : reached_) costs_[node] = kUnreachable;
    reached_.assign(1, root);
    settled_.clear();
    spread_.spread(own, forward_.size());
    costs_[root] = 0;
    for (queue_.assign(1, {root, 0}); !queue_.empty();) {
      const Neighbour here = heap::pop(queue_, Farther{});
      if (here.cost > costs_[here.node]) continue;
      work_ += kWorkForANode + static_cast<double>(others[here.node].size());
      if (here.node != root && spread_.is_within(others[here.node], here.cost)) continue;
      settled_.push_back(here.node);
      for (const Neighbour& next : arcs[here.node]) {
        const Cost cost = here.cost + next.cost;
        if (cost >= costs_[next.node] || is_hub_[next.node]) continue;
        if (costs_[next.node] == kUnreachable) reached_.push_back(next.node);
        costs_[next.node] = cost;
        parents_[next.node] = here.node;
        heap::push(queue_, {next.node, cost}, Farther{});
      }
    }
    spread_.clear();
  }

  /// The node whose removal parts the most pairs of the tree.
  int busiest() {
    const auto all = static_cast<std::int64_t>(settled_.size());
    for (const int node : settled_) counts_[node] = 1;
    std::pair<std::int64_t, int> best(0, settled_.front());
    for (std::size_t k = settled_.size(); k-- > 1;) {
      const int node = settled_[k];
      counts_[parents_[node]] += counts_[node];
      best = std::max(best, {counts_[node] * (all - counts_[node]), node});
    }
    return best.second;
  }

  void add_hub(int hub) {
    const auto note_in = [&](Labels& labels) {
      for (const int node : settled_) labels[node].push_back({hubs_, costs_[node]});
    };
    if (settled_.front() != hub) search(forward_, labels_.out_[hub], ins(), hub);
    note_in(ins());
    if (backward_ != nullptr) {
      search(*backward_, labels_.in_[hub], labels_.out_, hub);
      note_in(labels_.out_);
    }
    is_hub_[hub] = true;
    ++hubs_;
  }

  const NeighbourLists& forward_;
  const NeighbourLists* backward_;
  HubLabels labels_;
  SpreadLabel spread_;
  std::vector<Cost> costs_;
  std::vector<int> parents_;
  std::vector<int> counts_;  // Of each node's subtree.
  std::vector<bool> is_hub_;
  std::vector<int> reached_;
  std::vector<int> settled_;
  std::vector<Neighbour> queue_;
  int hubs_ = 0;
  double work_ = 0;
};

std::optional<HubLabels> HubLabels::build(const NeighbourLists& forward,
                                          const NeighbourLists* backward, double most_work,
                                          const Budget& budget) {
  return LabelBuilder(forward, backward).build(most_work, budget);
}

}  // namespace gridtour
