#include "order/vrp/rules/tie_keeper.hpp"

#include <algorithm>

namespace gridtour::vrp {
namespace {

constexpr std::size_t kMostKin = 40;
constexpr std::size_t kLargestFamilyMoved = 200;
constexpr double kFreshAgentChance = 0.5;
constexpr int kMostWronged = 8;
/// A family may be split while the task that joins it is left out.
constexpr double kFamilyLoyalty = 0.9;

}  // namespace

Limits TieKeeper::limits_of(int task, bool is_first_plan) {
  Limits limits;
  for (const int mate : ties_.order_mates(task)) {
    limits.is_blocked = limits.is_blocked || routes_.left_out().contains(mate);
    if (!routes_.is_placed(mate)) continue;
    limits.trip = routes_.stop(mate).trip;
    limits.agent = routes_.agent_at(mate);
    limits.is_needed = true;
    break;
  }
  const std::span<const int> family = ties_.family(task);
  if (family.size() < 2) return limits;
  follow(task, false, limits);
  follow(task, true, limits);
  if (limits.agent != kNone || routes_.agents() == 1) return limits;
  if (!is_first_plan && !state_.chance(kFamilyLoyalty)) return limits;
  const auto placed =
      std::ranges::find_if(family, [&](int other) { return routes_.is_placed(other); });
  if (placed != family.end()) {
    limits.agent = routes_.agent_at(*placed);
  } else if (state_.chance(kFreshAgentChance)) {
    // What is cheapest for one task says little of where the whole family should go.
    limits.agent = idlest_of_a_few();
    if (state_.problem.agents()[limits.agent].region !=
        state_.around[routes_.stop(task).node].region) {
      limits.agent = kNone;
    }
  }
  return limits;
}

int TieKeeper::idlest_of_a_few() {
  int idlest = state_.random.below(routes_.agents());
  for (int draws = state_.random.below(8); draws > 0; --draws) {
    const int other = state_.random.below(routes_.agents());
    if (routes_.route(other).length < routes_.route(idlest).length) idlest = other;
  }
  return idlest;
}

bool TieKeeper::take_family(int task) {
  const std::span<const int> family = ties_.family(task);
  if (family.size() < 2 || family.size() > kLargestFamilyMoved) return false;
  for (const int other : family) {
    routes_.is_placed(other) ? take(other) : recall(other);
  }
  return true;
}

void TieKeeper::follow(int task, bool forwards, Limits& limits) {
  int& nearest = forwards ? limits.before : limits.after;
  seen_.clear();
  for (stack_.assign(1, task); !stack_.empty();) {
    const int at = stack_.back();
    stack_.pop_back();
    for (const int other : forwards ? ties_.successors(at) : ties_.predecessors(at)) {
      if (routes_.is_placed(other)) {
        if (limits.agent == kNone) limits.agent = routes_.agent_at(other);
        limits.is_blocked = limits.is_blocked || limits.agent != routes_.agent_at(other);
        limits.is_needed = limits.is_needed || forwards;
        if (nearest == kNone || (turn(other) < turn(nearest)) == forwards) nearest = other;
      } else if (routes_.left_out().contains(other)) {
        limits.is_blocked = limits.is_blocked || !forwards;
      } else if (seen_.add(other)) {
        stack_.push_back(other);
      }
    }
  }
}

void TieKeeper::take(int task) {
  if (routes_.is_placed(task)) {
    const int left = routes_.stop(task).previous;
    state_.touch(routes_.stop(task).trip);
    state_.gaps.push_back(left);
    routes_.remove(left, 1, state_.removed);
  } else if (routes_.left_out().contains(task)) {
    routes_.left_out().erase(task);
    state_.removed.push_back(task);
  }
}

void TieKeeper::recall(int task) {
  const auto recall_one = [&](int other) {
    if (other != kNone && routes_.left_out().contains(other)) take(other);
  };
  const std::size_t first = state_.removed.size();
  recall_one(task);
  for (std::size_t k = first; k < state_.removed.size(); ++k) {
    const int at = state_.removed[k];
    recall_one(ties_.partner(at));
    for (const int mate : ties_.order_mates(at)) recall_one(mate);
    if (k - first >= kMostKin) continue;
    for (const int other : ties_.predecessors(at)) recall_one(other);
  }
}

void TieKeeper::take_kin() {
  const std::size_t count = state_.removed.size();
  for (std::size_t k = 0; k < count; ++k) {
    const int task = state_.removed[k];
    for (const int mate : ties_.order_mates(task)) take(mate);
    if (ties_.family(task).size() > kMostKin || state_.removed.size() > count + kMostKin) continue;
    for (const int other : ties_.family(task)) {
      if (routes_.is_placed(other)) take(other);
    }
  }
}

bool TieKeeper::is_out_of_turn(int first, int second) const {
  return routes_.is_placed(first) && routes_.is_placed(second) &&
         (routes_.agent_at(first) != routes_.agent_at(second) || turn(first) > turn(second));
}

bool TieKeeper::is_wronged(int task) const {
  if (!routes_.is_placed(task)) return false;
  if (const int other = ties_.partner(task); other != kNone) {
    if (ties_.is_delivery(task) ? is_out_of_turn(other, task) : is_out_of_turn(task, other)) {
      return true;
    }
  }
  const auto is_apart = [&](int mate) {
    return routes_.is_placed(mate) && routes_.stop(mate).trip != routes_.stop(task).trip;
  };
  return std::ranges::any_of(ties_.predecessors(task),
                             [&](int other) { return is_out_of_turn(other, task); }) ||
         std::ranges::any_of(ties_.successors(task),
                             [&](int other) { return is_out_of_turn(task, other); }) ||
         std::ranges::any_of(ties_.order_mates(task), is_apart);
}

bool TieKeeper::untangle() {
  if (ties_.empty()) return true;
  int wronged = 0;
  for (const int task : state_.moved) {
    if (!is_wronged(task)) continue;
    if (++wronged > kMostWronged) return false;
    take(task);
  }
  for (std::size_t k = 0, count = state_.removed.size(); k < count && ties_.has_pairs(); ++k) {
    if (const int other = ties_.partner(state_.removed[k]); other != kNone) take(other);
  }
  return true;
}

bool TieKeeper::binds_runs(int x, int y, int z) const {
  if (!ties_.has_pairs() && !ties_.has_precedence()) return false;
  // The shorter run is walked, from where they meet, since near tasks are the likeliest to be tied.
  const bool walks_first = turn(y) - turn(x) < turn(z) - turn(y);
  const std::int64_t low = turn(walks_first ? y : x);
  const std::int64_t high = turn(walks_first ? z : y);
  const auto is_in_other = [&](int other) {
    return other != kNone && turn(other) > low && turn(other) <= high && routes_.is_placed(other);
  };
  const int end = walks_first ? x : routes_.stop(z).next;
  for (int at = walks_first ? y : routes_.stop(y).next; at != end;
       at = walks_first ? routes_.stop(at).previous : routes_.stop(at).next) {
    if (is_in_other(ties_.partner(at)) ||
        std::ranges::any_of(walks_first ? ties_.successors(at) : ties_.predecessors(at),
                            is_in_other)) {
      return true;
    }
  }
  return false;
}

}  // namespace gridtour::vrp
