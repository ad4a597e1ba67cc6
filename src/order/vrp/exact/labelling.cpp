#include "order/vrp/exact/labelling.hpp"

#include <algorithm>
#include <tuple>

#include "problem/effort.hpp"

namespace gridtour::vrp {

Labelling::Labelling(const Problem& problem, const CostMatrix& matrix, const CompiledAgent& agent)
    : problem_(problem),
      matrix_(matrix),
      agent_(agent),
      rules_(problem.rules()),
      labels_{{.visit = {kNone, agent.start}}},
      rule_bytes_(rules_.begin(agent.number)),
      scratch_(rule_bytes_),
      buckets_(std::size_t{1} << problem.tasks()),
      endings_(buckets_.size()) {
  buckets_.front().labels = {0};
  note_ties();
}

void Labelling::note_ties() {
  const Ties& ties = problem_.ties();
  const auto subset_of = [](std::span<const int> tasks) {
    Subset subset = 0;
    for (const int task : tasks) subset |= Subset{1} << task;
    return subset;
  };
  for (int order = 0; order < ties.orders(); ++order)
    orders_.push_back(subset_of(ties.members(order)));
  wholes_ = orders_;
  for (int task = 0; task < problem_.tasks(); ++task) {
    needs_.push_back(subset_of(ties.predecessors(task)));
    if (!ties.is_delivery(task)) continue;
    needs_.back() |= Subset{1} << ties.partner(task);
    wholes_.push_back(Subset{1} << task | Subset{1} << ties.partner(task));
  }
}

bool Labelling::run(double& work, const Budget& budget) {
  constexpr int kLabelsBetweenChecks = 256;
  int expanded = 0;
  work_ = static_cast<double>(buckets_.size());
  for (Subset subset = 0; subset < buckets_.size(); ++subset) {
    // Visits to depots add to the list that is being read.
    for (std::size_t k = 0; k < buckets_[subset].labels.size(); ++k) {
      const int label = buckets_[subset].labels[k];
      if (!labels_[label].is_dominated) expand(subset, label);
      if (work_ > work || labels_.size() > effort::kMostLabels) return false;
      if (++expanded % kLabelsBetweenChecks != 0) continue;
      budget.report();
      if (budget.spent()) return false;
    }
    buckets_[subset] = {};
  }
  work -= work_;
  return true;
}

void Labelling::expand(Subset subset, int label) {
  const auto is_split = [&](Subset whole) {
    return (subset & whole) != 0 && (subset & whole) != whole;
  };
  if (labels_[label].load == 0 && std::ranges::none_of(wholes_, is_split)) finish(subset, label);
  // From one depot to the next is of use to a battery, to await a release nearer to its picks, or
  // where a detour can be shorter.
  const bool may_call = label == 0 || labels_[label].visit.task != kNone ||
                        problem_.has(Feature::range) || problem_.has(Feature::non_metric) ||
                        (problem_.has(Feature::times) && !problem_.windows().empty());
  if (may_call && std::ranges::none_of(orders_, is_split)) {
    for (const int depot : problem_.depots()) extend(subset, label, {kNone, depot});
  }
  for (int task = 0; task < problem_.tasks(); ++task) {
    if ((subset >> task & 1) != 0 || (needs_[task] & ~subset) != 0) continue;
    for (const int node : problem_.places(task)) {
      extend(subset | Subset{1} << task, label, {task, node});
    }
  }
}

Judgement Labelling::follow(int label, const Event& event) {
  std::copy_n(rules_of(label), rules_.size(), scratch_.begin());
  work_ += 1 + static_cast<double>(problem_.rules().size());
  return rules_.extend(agent_.number, scratch_.data(), event);
}

void Labelling::finish(Subset subset, int label) {
  const Label& own = labels_[label];
  const Cost last = leg(own.visit.node, agent_.loops ? own.first : agent_.end);
  if (last == kUnreachable) return;
  const Judgement verdict = follow(label, {Event::Kind::end, kNone, last});
  const Ending ending{problem_.objective() == Objective::finish ? verdict.finish : 0,
                      own.cost + last, label};
  Ending& best = endings_[subset];
  if (verdict.excess == 0 && (best.label == kNone || std::tie(ending.finish, ending.cost) <
                                                         std::tie(best.finish, best.cost))) {
    best = ending;
  }
}

void Labelling::extend(Subset subset, int parent, Visit visit) {
  const Label from = labels_[parent];
  const bool unloads = visit.task == kNone;
  const Cost length = leg(from.visit.node, visit.node);
  const Load load = unloads ? 0 : from.load + problem_.loads()[visit.task];
  if (length == kUnreachable || load > agent_.capacity ||
      problem_.regions()[visit.node] != agent_.region) {
    return;
  }
  const Event event =
      unloads ? Event{Event::Kind::reach_depot, kNone, length} : problem_.event(visit.task, length);
  if (follow(parent, event).excess > 0) return;
  keep(buckets_[subset], {.cost = from.cost + length,
                          .load = agent_.capacity == kUnlimited ? std::min<Load>(load, 1) : load,
                          .visit = visit,
                          .first = agent_.loops && parent == 0 ? visit.node : from.first,
                          .parent = parent});
}

void Labelling::keep(Bucket& bucket, Label label) {
  if (bucket.at_nodes.empty()) {
    bucket.at_nodes.assign(matrix_.size(), kNone);
    work_ += matrix_.size() / 8.0;
  }
  const auto is_as_good = [](const Label& a, const Label& b) {
    return a.cost <= b.cost && a.load <= b.load && a.first == b.first;
  };
  int& front = bucket.at_nodes[label.visit.node];
  for (int* link = &front; *link != kNone; ++work_) {
    Label& rival = labels_[*link];
    if (is_as_good(rival, label) && rules_.dominates(rules_of(*link), scratch_.data())) return;
    rival.is_dominated =
        is_as_good(label, rival) && rules_.dominates(scratch_.data(), rules_of(*link));
    if (rival.is_dominated) {
      *link = rival.rival;
    } else {
      link = &rival.rival;
    }
  }
  label.rival = std::exchange(front, static_cast<int>(labels_.size()));
  bucket.labels.push_back(front);
  labels_.push_back(label);
  rule_bytes_.insert(rule_bytes_.end(), scratch_.begin(), scratch_.end());
}

Itinerary Labelling::itinerary(Subset subset) const {
  Itinerary visits;
  for (int label = endings_[subset].label; label > 0; label = labels_[label].parent) {
    visits.push_back(labels_[label].visit);
  }
  std::ranges::reverse(visits);
  return visits;
}

}  // namespace gridtour::vrp
