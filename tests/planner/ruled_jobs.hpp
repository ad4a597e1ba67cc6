// Seeded small jobs with any mix of rules, and their best plans by exhaustive search. It shares no
// code with the planner.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "planner/one_way_jobs.hpp"

namespace gridtour::oracle {

inline SmallJob empty_job_on_points(Random& random) {
  SmallJob small;
  for (int k = 0; k < kPlacesOfASmallJob; ++k) {
    small.places.emplace_back(1.5 * k, random.below(10));
  }
  random.shuffle(small.places);
  for (const Position& from : small.places) {
    small.far.emplace_back();
    for (const Position& to : small.places) {
      small.far.back().push_back(std::hypot(from.x - to.x, from.y - to.y));
    }
  }
  return small;
}

/// Points, two-way floor, one-way floor and a matrix, in turn.
inline SmallJob empty_job_of_kind(int kind, Random& random) {
  if (kind % 4 == 0) return empty_job_on_points(random);
  if (kind % 4 == 1) return empty_job_on({random_world(random, 3, 6)}, random);
  if (kind % 4 == 2) return empty_job_on(one_way_world(random, 3, 6), random);
  return empty_job_on_a_matrix(random);
}

/// Adds agents, targets and rules, with limits on the scale of the job's own distances. Agents give
/// all their own terms, and targets and deliveries list their places in `any_of`.
class RuledWork {
 public:
  RuledWork(SmallJob& small, Random& random) : small_(small), job_(small.job), random_(random) {
    for (const double far : small.far.front()) {
      if (far != kNoWay) leg_ = std::max(leg_, std::round(far / 2));
    }
  }

  /// `stops` counts targets and deliveries.
  void add(int stops) {
    job_.objective = static_cast<Objective>(random_.below(5));
    job_.allow_unserved = one_in(2);
    if (one_in(3)) job_.speed = random_.pick(std::array{0.5, 1.5});
    for (int k = random_.below(3); k > 0; --k) job_.depots.emplace_back(anywhere());
    if (!job_.depots.empty()) job_.depot_time = sometimes(3, 0, 1);
    for (int left = stops; left > 0; left -= job_.targets.back().rules->to ? 2 : 1) {
      add_target(left > 1 && one_in(4));
    }
    if (job_.objective == Objective::prize) {
      job_.targets.back().rules.edit().order.reset();
      job_.targets.back().rules.edit().prize = leg_;
    }
    job_.agents.resize(1 + random_.below(2));
    for (Agent& agent : job_.agents) add_terms(agent);
  }

 private:
  bool one_in(int count) { return random_.below(count) == 0; }
  Position anywhere() { return random_.pick(small_.places); }
  std::optional<double> sometimes(int count, double least, int legs) {
    if (!one_in(count)) return std::nullopt;
    return least + random_.below(1 + legs * static_cast<int>(std::min(leg_, 1e6)));
  }

  template <class Stay>
  void add_times(Stay& stay) {
    stay.service = sometimes(4, 0, 1);
    stay.earliest = sometimes(4, 0, 5);
    stay.latest = sometimes(4, stay.earliest.value_or(0), 7);
  }

  void add_target(bool is_pair) {
    const auto earlier = static_cast<int>(job_.targets.size());
    Target& target = job_.targets.emplace_back(Target{.any_of = {anywhere()}});
    if (one_in(6)) target.any_of.push_back(anywhere());
    target.load = random_.below(3);
    TargetRules& rules = target.rules.edit();
    add_times(rules);
    if (one_in(3)) rules.rank = random_.below(3);
    if (earlier > 0 && one_in(5)) rules.after = {random_.below(earlier)};
    if (job_.objective == Objective::total || job_.objective == Objective::prize) {
      rules.prize = sometimes(2, 0, 3);
    }
    if (is_pair) {
      rules.to = Delivery{.any_of = {anywhere()}};
      add_times(*rules.to);
    } else if (!job_.depots.empty()) {
      rules.release = sometimes(5, 0, 5);
      rules.due = sometimes(5, rules.release.value_or(0), 9);
      if (!rules.prize && one_in(3)) rules.order = std::to_string(random_.below(2));
    }
  }

  void add_terms(Agent& agent) {
    const auto any_target = [&](auto has) {
      return std::ranges::any_of(job_.targets, [&](const Target& own) { return has(*own.rules); });
    };
    if (!job_.depots.empty() || !one_in(4)) agent.start = anywhere();
    agent.end = random_.pick(std::vector{End::anywhere(), End::start(), End::at(anywhere())});
    const bool has_pairs = any_target([](const auto& rules) { return rules.to.has_value(); });
    if ((has_pairs || !job_.depots.empty()) && !one_in(3)) agent.capacity = 2 + random_.below(2);
    if (const auto from = sometimes(3, 0, 2)) agent.shift = {*from, sometimes(2, *from + leg_, 12)};
    agent.range = sometimes(3, 2 * leg_, 4);
    if (any_target([](const auto& rules) { return rules.order.has_value(); }) && one_in(2)) {
      agent.orders_per_trip = 1;
    }
  }

  SmallJob& small_;
  Job& job_;
  Random& random_;
  double leg_ = 1;
};

struct Call {
  StopKind kind = StopKind::target;
  int target = -1;
  int place = 0;
};

struct Walk {
  unsigned served = 0;
  unsigned on_board = 0;  ///< The pairs that are not yet delivered.
  double cost = 0;
  double clock = 0;
};

/// Follows a route from its start, and keeps every rule in plain words.
class Follower {
 public:
  Follower(const SmallJob& small, const Agent& agent)
      : small_(small), job_(small.job), agent_(agent), shift_(agent.shift.value_or(Shift())) {}

  /// Absent if a rule is broken. Unless `is_whole`, the calls are only a route's beginning.
  std::optional<Walk> operator()(const std::vector<Call>& calls, bool is_whole) {
    walk_ = {.clock = shift_.from};
    here_ = agent_.start ? small_.number_of(*agent_.start) : -1;
    const int first = here_ < 0 && !calls.empty() ? calls.front().place : here_;
    holds_ = true;
    begin_trip(calls, 0);
    for (std::size_t k = 0; k < calls.size() && holds_; ++k) {
      go(calls[k].place);
      if (calls[k].kind == StopKind::target) pick(calls[k].target);
      if (calls[k].kind == StopKind::delivery) deliver(calls[k].target);
      if (calls[k].kind != StopKind::depot) continue;
      unload();
      begin_trip(calls, k + 1);
    }
    if (is_whole) {
      require(walk_.on_board == 0 && for_depot_ == 0 && !needs_depot_);
      if (agent_.end->kind == End::Kind::start) go(first);
      if (agent_.end->kind == End::Kind::place) go(small_.number_of(agent_.end->place));
    }
    require_within(walk_.clock, shift_.to);
    return holds_ ? std::optional(walk_) : std::nullopt;
  }

 private:
  void require(bool holds) { holds_ = holds_ && holds; }
  void require_within(double value, const std::optional<double>& limit) {
    require(!limit || value <= *limit + 1e-9);
  }

  void begin_trip(const std::vector<Call>& calls, std::size_t k) {
    trip_began_ = walk_.cost;
    in_trip_ = 0;
    for_depot_ = 0;
    rank_ = -kNoWay;
    needs_depot_ = false;
    for (; k < calls.size() && calls[k].kind != StopKind::depot; ++k) {
      walk_.clock = std::max(walk_.clock, job_.targets[calls[k].target].rules->release.value_or(0));
    }
  }

  void go(int place) {
    const double leg = here_ < 0 || place < 0 ? 0 : small_.far[here_][place];
    here_ = place;
    walk_.cost += leg;
    walk_.clock += leg / job_.speed.value_or(1);
    require(leg != kNoWay);
    require_within(walk_.cost - trip_began_, agent_.range);
  }

  template <class Stay>
  void stay_at(const Stay& stay) {
    require_within(walk_.clock, stay.latest);
    walk_.clock = std::max(walk_.clock, stay.earliest.value_or(0)) + stay.service.value_or(0);
  }

  void pick(int target) {
    const TargetRules& rules = *job_.targets[target].rules;
    for (const TargetReference& other : rules.after) {
      require((walk_.served >> std::get<int>(other) & 1U) != 0);
    }
    require(rules.rank.value_or(rank_) >= rank_);
    rank_ = rules.rank.value_or(rank_);
    walk_.served |= 1U << target;
    in_trip_ |= 1U << target;
    needs_depot_ = needs_depot_ || rules.order || rules.release || rules.due;
    if (rules.to) walk_.on_board |= 1U << target;
    if (!rules.to && !job_.depots.empty()) for_depot_ += job_.targets[target].load;
    double load = for_depot_;
    for (std::size_t k = 0; k < job_.targets.size(); ++k) {
      if ((walk_.on_board >> k & 1U) != 0) load += job_.targets[k].load;
    }
    require_within(load, agent_.capacity);
    stay_at(rules);
  }

  void deliver(int target) {
    require((walk_.on_board >> target & 1U) != 0);
    walk_.on_board &= ~(1U << target);
    stay_at(*job_.targets[target].rules->to);
  }

  void unload() {
    std::set<std::string> orders;
    for (std::size_t k = 0; k < job_.targets.size(); ++k) {
      if ((in_trip_ >> k & 1U) == 0) continue;
      const TargetRules& rules = *job_.targets[k].rules;
      require_within(walk_.clock, rules.due);
      if (rules.order) orders.insert(*rules.order);
    }
    for (std::size_t k = 0; k < job_.targets.size() && !orders.empty(); ++k) {
      const std::optional<std::string>& order = job_.targets[k].rules->order;
      require(!order || !orders.contains(*order) || (in_trip_ >> k & 1U) != 0);
    }
    require(!agent_.orders_per_trip || std::ssize(orders) <= *agent_.orders_per_trip);
    walk_.clock += job_.depot_time.value_or(0);
  }

  const SmallJob& small_;
  const Job& job_;
  const Agent& agent_;
  Shift shift_;
  Walk walk_;
  bool holds_ = true;
  int here_ = -1;
  double trip_began_ = 0;
  unsigned in_trip_ = 0;
  double for_depot_ = 0;
  double rank_ = 0;
  bool needs_depot_ = false;
};

/// Plans compare in this order.
struct Worth {
  int missing = 0;  ///< Required targets.
  int agents = 0;   ///< Under the objective `agents`.
  double cost = 0;

  [[nodiscard]] auto key() const { return std::tuple(missing, agents, cost); }
};

inline Worth worth_of(const Job& job, const std::vector<Walk>& walks) {
  Worth worth;
  unsigned served = 0;
  for (const Walk& walk : walks) {
    served |= walk.served;
    if (job.objective == Objective::agents && walk.served != 0) ++worth.agents;
    if (job.objective == Objective::longest) {
      worth.cost = std::max(worth.cost, walk.cost);
    } else if (job.objective == Objective::finish) {
      worth.cost = std::max(worth.cost, walk.clock);
    } else if (job.objective != Objective::prize) {
      worth.cost += walk.cost;
    }
  }
  for (std::size_t k = 0; k < job.targets.size(); ++k) {
    if ((served >> k & 1U) != 0) continue;
    worth.missing += job.targets[k].rules->prize ? 0 : 1;
    worth.cost += job.targets[k].rules->prize.value_or(0);
  }
  return worth;
}

/// For each set of targets, the agent's best route. It tries all that do not call at a depot twice
/// between two other stops.
inline std::map<unsigned, Walk> best_walks(const SmallJob& small, const Agent& agent) {
  const Job& job = small.job;
  const auto measure = job.objective == Objective::finish ? &Walk::clock : &Walk::cost;
  Follower follow(small, agent);
  std::map<unsigned, Walk> best;
  std::vector<Call> calls;
  const auto extend = [&](const auto& self, unsigned called_at) -> void {
    const std::optional<Walk> so_far = follow(calls, false);
    if (!so_far) return;
    if (const std::optional<Walk> walk = follow(calls, true)) {
      Walk& known = best.try_emplace(walk->served, *walk).first->second;
      if ((*walk).*measure < known.*measure) known = *walk;
    }
    const auto try_call = [&](StopKind kind, int target, int place) {
      calls.push_back({kind, target, place});
      self(self, kind == StopKind::depot ? called_at | 1U << place : 0);
      calls.pop_back();
    };
    for (const Place& depot : job.depots) {
      const int place = small.number_of(depot);
      if ((called_at >> place & 1U) == 0) try_call(StopKind::depot, -1, place);
    }
    for (int k = 0; k < std::ssize(job.targets); ++k) {
      const Target& target = job.targets[k];
      if ((so_far->served >> k & 1U) == 0) {
        for (const Position& at : target.any_of) try_call(StopKind::target, k, small.number_of(at));
      } else if ((so_far->on_board >> k & 1U) != 0) {
        try_call(StopKind::delivery, k, small.number_of(target.rules->to->any_of.front()));
      }
    }
  };
  extend(extend, 0);
  return best;
}

struct RuledAnswer {
  std::optional<Worth> best{};  ///< Absent if some agent cannot keep the rules at all.
  unsigned servable = 0;        ///< The targets that some plan serves.
};

inline RuledAnswer exhaustive_answer(const SmallJob& small) {
  std::vector<std::map<unsigned, Walk>> choices;
  for (const Agent& agent : small.job.agents) choices.push_back(best_walks(small, agent));
  RuledAnswer answer;
  std::vector<Walk> team;
  const auto choose = [&](const auto& self, unsigned served) -> void {
    if (team.size() == choices.size()) {
      const Worth worth = worth_of(small.job, team);
      if (!answer.best || worth.key() < answer.best->key()) answer.best = worth;
      answer.servable |= served;
      return;
    }
    for (const auto& [share, walk] : choices[team.size()]) {
      if ((share & served) != 0) continue;
      team.push_back(walk);
      self(self, served | share);
      team.pop_back();
    }
  };
  choose(choose, 0);
  return answer;
}

}  // namespace gridtour::oracle
