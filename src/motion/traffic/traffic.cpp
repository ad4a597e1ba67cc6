#include "motion/traffic/traffic.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <utility>

#include "motion/traffic/joint_search.hpp"
#include "problem/effort.hpp"

namespace gridtour::traffic {
namespace {

constexpr int kAnyLength = kForever - 1;

}  // namespace

Traffic::Traffic(const TrafficFloor& floor, std::vector<Errand> errands, bool balances,
                 std::uint64_t seed)
    : floor_(floor),
      errands_(std::move(errands)),
      balances_(balances),
      random_(seed),
      search_(floor, random_),
      reserved_(floor),
      paths_(errands_.size()) {
  for (const Errand& errand : errands_) least_.push_back(floor.least_ticks(errand));
}

bool Traffic::find_first_paths(const Budget& budget) {
  if (plan_one_by_one(budget.share(0.8))) return true;
  JointOutcome outcome = search_jointly(floor_, errands_, budget);
  const auto has_calls = [](const Errand& errand) { return errand.calls.size() > 1; };
  is_hopeless_ = outcome.is_exhausted && std::ranges::none_of(errands_, has_calls);
  if (outcome.paths.empty()) return false;
  for (int agent = 0; agent < std::ssize(paths_); ++agent) reserved_.remove(agent, paths_[agent]);
  paths_ = std::move(outcome.paths);
  for (int agent = 0; agent < std::ssize(paths_); ++agent) reserved_.add(agent, paths_[agent]);
  jammed_.clear();
  return true;
}

bool Traffic::plan_one_by_one(const Budget& budget) {
  constexpr int kFailuresOfAJam = 30;
  std::deque<int> waiting(errands_.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  // A short errand is soon out of the way, but a long one may decide the objective.
  std::ranges::stable_sort(waiting, {},
                           [&](int agent) { return balances_ ? -least_[agent] : least_[agent]; });
  const Reservations nobody(floor_);
  std::vector<int> failures(errands_.size());
  Cutoff cutoff(budget, effort::kLeastTrafficSeconds);
  double most_work = std::numeric_limits<double>::infinity();
  while (!waiting.empty() && !cutoff.is_due() && static_cast<double>(work()) < most_work) {
    const int agent = waiting.front();
    std::optional<TimedPath> path = search_.find(errands_[agent], reserved_, kAnyLength);
    if (!path) {
      if (!budget.deadline)
        most_work = std::min(most_work, static_cast<double>(work()) + effort::kMostJamWork);
      if (++failures[agent] == kFailuresOfAJam) break;
      path = search_.find(errands_[agent], nobody, kAnyLength);
      if (!path) break;
      std::vector<int> blockers;
      reserved_.list_blockers(*path, blockers);
      random_.shuffle(blockers);
      for (const int other : blockers) {
        if (paths_[other].cells.empty()) continue;
        reserved_.remove(other, std::exchange(paths_[other], {}));
        waiting.insert(waiting.begin() + 1, other);
      }
    }
    reserved_.add(agent, paths_[agent] = std::move(*path));
    waiting.pop_front();
  }
  for (int agent = 0; agent < std::ssize(failures) && !waiting.empty(); ++agent) {
    if (3 * failures[agent] > failures[waiting.front()] || agent == waiting.front())
      jammed_.push_back(agent);
  }
  return waiting.empty();
}

bool Traffic::has_conflict() const {
  Reservations others(floor_);
  std::vector<int> blockers;
  for (int agent = 0; agent < std::ssize(paths_); ++agent) {
    others.list_blockers(paths_[agent], blockers);
    others.add(agent, paths_[agent]);
  }
  return !blockers.empty();
}

int Traffic::worst_value() const {
  int worst = 0;
  for (int agent = 0; agent < std::ssize(paths_); ++agent) worst = std::max(worst, value_of(agent));
  return worst;
}

int Traffic::pick_delayed() {
  const int worst = balances_ && random_.below(4) > 0 ? worst_value() : 0;
  chores_ += std::ssize(paths_) / 16;
  for (const int least_value : {worst, 0}) {
    double sum = 0;
    int chosen = kNone;
    for (int agent = 0; agent < std::ssize(paths_); ++agent) {
      if (delay_of(agent) == 0 || value_of(agent) < least_value) continue;
      const double weight = std::sqrt(delay_of(agent));
      if (random_.fraction() * (sum += weight) < weight) chosen = agent;
    }
    if (chosen != kNone) return chosen;
  }
  return kNone;
}

/// From some tick of its path, the agent makes for its next goal as if it were alone.
void Traffic::walk_for_blockers(int agent, std::vector<int>& blockers) {
  const TimedPath& path = paths_[agent];
  const Errand& errand = errands_[agent];
  int tick =
      random_.below(2) == 0 && errand.calls.size() == 1 ? 0 : random_.below(path.ticks() + 1);
  int here = path.cells[tick];
  const auto call = std::ranges::upper_bound(path.steps, tick) - path.steps.begin();
  const bool is_last = call == std::ssize(errand.calls);
  const int goal = !is_last ? errand.calls[call].cell : errand.end;
  if (goal == kNone)
    return reserved_.list_later(errand.calls.back().cell, path.steps.back(), blockers);
  const std::uint16_t* distances = floor_.distances_to(goal);
  while (here != goal) {
    int next = kNone;
    for (int k = 0, first = random_.below(4); k < 4 && next == kNone; ++k) {
      const int other = floor_.exits(here)[(first + k) % 4];
      if (other != kNone && distances[other] < distances[here]) next = other;
    }
    if (next == kNone) return;
    reserved_.list_blockers(std::exchange(here, next), next, ++tick, blockers);
    ++chores_;
  }
  if (is_last) return reserved_.list_later(goal, tick, blockers);
  for (int stay = 1; stay <= errand.calls[call].service; ++stay) {
    reserved_.list_blockers(goal, goal, tick + stay, blockers);
  }
}

void Traffic::replan_around(int agent) {
  constexpr int kMostWalks = 10;
  constexpr int kMostOthersReplanned = 8;
  constexpr double kOwnWalkChance = 0.3;
  const std::size_t size = 2 + random_.below(kMostOthersReplanned);
  std::vector<int> group{agent};
  std::vector<int> blockers;
  for (int walks = 0; walks < kMostWalks && group.size() < size; ++walks) {
    blockers.clear();
    walk_for_blockers(
        walks == 0 || random_.fraction() < kOwnWalkChance ? agent : random_.pick(group), blockers);
    random_.shuffle(blockers);
    for (const int other : blockers) {
      if (group.size() < size && std::ranges::count(group, other) == 0) group.push_back(other);
    }
  }
  random_.shuffle(group);
  if (random_.below(2) == 0) std::iter_swap(group.begin(), std::ranges::find(group, agent));
  std::vector<int> values;
  values.reserve(group.size());
  for (const int member : group) values.push_back(value_of(member));
  replan(group, values, balances_ ? worst_value() : 0);
}

bool Traffic::reassign(std::array<int, 2> agents, std::array<Errand, 2> errands) {
  const std::array values{value_of(agents[0]), value_of(agents[1])};
  const int worst = balances_ ? worst_value() : 0;
  const auto exchange = [&] {
    for (const int k : {0, 1}) {
      std::swap(errands_[agents[k]], errands[k]);
      least_[agents[k]] = floor_.least_ticks(errands_[agents[k]]);
    }
  };
  exchange();
  if (replan(agents, values, worst)) return true;
  exchange();
  return false;
}

bool Traffic::replan(std::span<const int> group, std::span<const int> values, int worst) {
  // Under a highest value, reaching it counts for more than any delay.
  constexpr int kPriceOfTheWorst = 1000;
  const auto price_of = [&](int value) {
    return value + (balances_ && value >= worst ? kPriceOfTheWorst : 0);
  };
  std::int64_t room = 0;
  std::vector<TimedPath> olds;
  for (std::size_t k = 0; k < group.size(); ++k) {
    const int agent = group[k];
    room += price_of(values[k]) - price_of(least_[agent] - errands_[agent].unpaid);
    chores_ += paths_[agent].ticks() / 2;
    reserved_.remove(agent, olds.emplace_back(std::exchange(paths_[agent], {})));
  }
  const bool is_better = std::ranges::all_of(group, [&](int agent) {
    const int unpaid = errands_[agent].unpaid;
    std::int64_t most = std::min<std::int64_t>(least_[agent] + room, kAnyLength);
    if (balances_) most = std::min<std::int64_t>(most, worst + unpaid);
    std::optional<TimedPath> path =
        search_.find(errands_[agent], reserved_, static_cast<int>(most));
    if (!path) return false;
    reserved_.add(agent, paths_[agent] = std::move(*path));
    return (room -= price_of(value_of(agent)) - price_of(least_[agent] - unpaid)) >= 0;
  });
  if (is_better) return true;
  for (const int agent : group) reserved_.remove(agent, paths_[agent]);
  for (std::size_t k = 0; k < group.size(); ++k)
    reserved_.add(group[k], paths_[group[k]] = std::move(olds[k]));
  return false;
}

}  // namespace gridtour::traffic
