#include "order/vrp/exact/subset_paths.hpp"

#include <algorithm>

namespace gridtour::vrp {
namespace {

constexpr std::size_t kMostLabels = std::size_t{1} << 26;
constexpr std::size_t kLegsBetweenChecks = 1 << 20;

Cost free_leg(const CostMatrix& matrix, int a, int b) {
  return a == kNone || b == kNone ? 0 : matrix(a, b);
}

/// The shortest ways from a node to each depot. Without the triangle inequality they may pass
/// others.
class DepotWays {
 public:
  DepotWays(const CostMatrix& matrix, std::span<const int> depots, int from)
      : matrix_(matrix), depots_(depots), previous_(depots.size(), kNone) {
    std::vector<int> open;
    for (const int depot : depots) {
      open.push_back(static_cast<int>(costs_.size()));
      costs_.push_back(matrix(from, depot));
    }
    while (!open.empty()) {
      const auto nearest = std::ranges::min_element(open, {}, [&](int k) { return costs_[k]; });
      const int settled = *nearest;
      open.erase(nearest);
      for (const int other : open) {
        const Cost cost = costs_[settled] + matrix(depots[settled], depots[other]);
        if (cost >= costs_[other]) continue;
        costs_[other] = cost;
        previous_[other] = settled;
      }
    }
  }

  [[nodiscard]] Cost cost_to(int node) const { return through(last_depot(node), node); }

  void append_backwards(int node, Itinerary& visits) const {
    for (int k = last_depot(node); k != kNone; k = previous_[k]) {
      visits.push_back({kNone, depots_[k]});
    }
  }

 private:
  [[nodiscard]] Cost through(int k, int node) const {
    return std::min(kUnreachable, costs_[k] + free_leg(matrix_, depots_[k], node));
  }
  [[nodiscard]] int last_depot(int node) const {
    int best = 0;
    for (int k = 1; k < std::ssize(depots_); ++k) {
      if (through(k, node) < through(best, node)) best = k;
    }
    return best;
  }

  const CostMatrix& matrix_;
  std::span<const int> depots_;
  std::vector<Cost> costs_;
  std::vector<int> previous_;
};

}  // namespace

SubsetPaths::SubsetPaths(const Problem& problem, const CostMatrix& matrix,
                         const CompiledAgent& agent, std::span<const int> tasks)
    : problem_(problem),
      matrix_(matrix),
      agent_(agent),
      carries_(!problem.depots().empty()),
      all_((Subset{1} << tasks.size()) - 1) {
  for (std::size_t k = 0; k < tasks.size(); ++k) {
    const Load load = problem.loads()[tasks[k]];
    if (load > agent.capacity) continue;
    for (const int node : problem.places(tasks[k])) {
      if (problem.regions()[node] != agent.region) continue;
      places_.push_back({tasks[k], node});
      bits_.push_back(Subset{1} << k);
      // With no limit, all that matters is whether anything is on board.
      loads_.push_back(agent.capacity == kUnlimited ? std::min(load, Load{1}) : load);
    }
  }
  measure_legs();
}

void SubsetPaths::measure_legs() {
  direct_.resize(leg(size(), size()) + 1);
  unloading_.assign(direct_.size(), kUnreachable);
  for (int from = 0; from <= size(); ++from) {
    for (int to = 0; to <= size(); ++to) {
      direct_[leg(from, to)] = free_leg(matrix_, node_left(from), node_reached(to));
    }
    if (!carries_) continue;
    const DepotWays ways(matrix_, problem_.depots(), node_left(from));
    for (int to = 0; to <= size(); ++to) unloading_[leg(from, to)] = ways.cost_to(node_reached(to));
  }
}

bool SubsetPaths::fill(const Budget& budget) {
  cheapest_.assign(state(all_ + 1, 0), kUnreachable);
  if (carries_) label_starts_.assign(cheapest_.size() + 1, 0);
  std::vector<int> inside;
  std::size_t legs = 0;
  std::vector<Label> front;
  for (Subset served = 0; served <= all_; ++served) {
    list_places(served, inside);
    if (carries_) {
      fill_loaded(served, inside, front);
    } else {
      extend_unloaded(served, inside);
    }
    legs += inside.size() * places_.size();
    if (legs < kLegsBetweenChecks) continue;
    legs = 0;
    budget.report();
    if (budget.spent() || labels_.size() > kMostLabels) return false;
  }
  return true;
}

void SubsetPaths::list_places(Subset served, std::vector<int>& places) const {
  places.resize(places_.size());
  std::size_t count = 0;
  for (int place = 0; place < size(); ++place) {
    places[count] = place;
    count += (served & bits_[place]) != 0 ? 1 : 0;
  }
  places.resize(count);
}

void SubsetPaths::extend_unloaded(Subset served, std::span<const int> inside) {
  const Cost* so_far = cheapest_.data() + state(served, 0);
  for (int to = 0; to < size(); ++to) {
    if ((served & bits_[to]) != 0) continue;
    const Cost* legs = &direct_[leg(0, to)];
    Cost best = served == 0 ? legs[size()] : kUnreachable;
    for (const int from : inside) best = std::min(best, so_far[from] + legs[from]);
    cheapest_[state(served | bits_[to], to)] = best;
  }
}

void SubsetPaths::fill_loaded(Subset served, std::span<const int> inside,
                              std::vector<Label>& front) {
  for (int to = 0; to < size(); ++to) {
    if ((served & bits_[to]) != 0) {
      gather_labels(served ^ bits_[to], to, inside, front);
      labels_.insert(labels_.end(), front.begin(), front.end());
      if (!front.empty()) cheapest_[state(served, to)] = front.front().cost;
    }
    label_starts_[state(served, to) + 1] = static_cast<std::uint32_t>(labels_.size());
  }
}

void SubsetPaths::gather_labels(Subset before, int to, std::span<const int> inside,
                                std::vector<Label>& front) const {
  const Cost* so_far = &cheapest_[state(before, 0)];
  Cost emptied = kUnreachable;
  if (before == 0) emptied = std::min(direct_[leg(size(), to)], unloading_[leg(size(), to)]);
  for (const int from : inside) {
    emptied = std::min(emptied, so_far[from] + unloading_[leg(from, to)]);
  }
  front.clear();
  if (emptied < kUnreachable) front.push_back({emptied, loads_[to]});

  for (const int from : inside) {
    const Cost length = direct_[leg(from, to)];
    if (so_far[from] + length >= emptied) continue;
    for (const Label& label : labels(before, from)) {
      Label next{label.cost + length, label.load + loads_[to]};
      if (next.cost >= emptied) break;
      if (next.load > agent_.capacity) continue;
      if (agent_.capacity == kUnlimited) next.load = std::min(next.load, Load{1});
      const auto beats = [](const Label& a, const Label& b) {
        return a.cost <= b.cost && a.load <= b.load;
      };
      if (std::ranges::any_of(front, [&](const Label& old) { return beats(old, next); })) continue;
      std::erase_if(front, [&](const Label& old) { return beats(next, old); });
      front.insert(std::ranges::lower_bound(front, next.cost, {}, &Label::cost), next);
    }
  }
}

std::span<const SubsetPaths::Label> SubsetPaths::labels(Subset served, int place) const {
  const std::size_t index = state(served, place);
  return {labels_.data() + label_starts_[index], labels_.data() + label_starts_[index + 1]};
}

Cost SubsetPaths::cheapest(Subset served, int place, Load most) const {
  if (place == size()) return served == 0 ? 0 : kUnreachable;
  if (!carries_) return cheapest_[state(served, place)];
  for (const Label& label : labels(served, place)) {
    if (label.load <= most) return label.cost;
  }
  return kUnreachable;
}

SubsetPaths::Step SubsetPaths::step_to(Subset before, int to, Load most) const {
  Step best;
  for (const bool unloads : {false, true}) {
    if (unloads && !carries_) break;
    for (int from = 0; from <= size(); ++from) {
      const Cost cost = unloads ? cheapest(before, from, kUnlimited) + unloading_[leg(from, to)]
                                : cheapest(before, from, most) + direct_[leg(from, to)];
      if (cost < best.cost) best = {from, cost, unloads};
    }
  }
  return best;
}

Cost SubsetPaths::cost(Subset served) const { return step_to(served, size(), 0).cost; }

Itinerary SubsetPaths::itinerary(Subset served) const {
  Itinerary visits;
  Load most = 0;
  for (int to = size();;) {
    const Step step = step_to(served, to, most);
    if (step.unloads) {
      DepotWays(matrix_, problem_.depots(), node_left(step.place))
          .append_backwards(node_reached(to), visits);
      most = agent_.capacity;
    }
    to = step.place;
    if (to == size()) break;
    visits.push_back(places_[to]);
    served ^= bits_[to];
    most -= loads_[to];
  }
  std::ranges::reverse(visits);
  return visits;
}

}  // namespace gridtour::vrp
