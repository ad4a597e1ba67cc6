#include "planner/batches.hpp"

#include <algorithm>

#include "order/batching/batch_search.hpp"
#include "order/batching/first_carts.hpp"
#include "planner/batch_setting.hpp"
#include "planner/trips.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

/// Whether it does not matter who makes a trip, or when.
bool has_interchangeable_trips(const Problem& problem) {
  const CompiledAgent& first = problem.agents().front();
  const auto is_alike = [&](const CompiledAgent& agent) {
    return agent.start == problem.depots().front() && agent.capacity == first.capacity &&
           agent.terms == first.terms;
  };
  return problem.objective() == Objective::total && problem.depots().size() == 1 &&
         std::ranges::count(problem.loads(), 0) == 0 &&
         std::ranges::all_of(problem.agents(), is_alike);
}

/// A plan, and its score.
using Scored = std::pair<Score, Itineraries>;

Scored scored(const BatchSetting& setting, Itineraries plan) {
  return {setting.score_of(plan), std::move(plan)};
}

void keep_better(Scored& best, Scored other) {
  if (other.first < best.first) best = std::move(other);
}

/// Carts that mix urgent orders with others walk less, but may leave too much to do too soon.
/// Returns the better of its two trials.
Scored choose_waves(BatchSetting& setting, const Budget& budget) {
  constexpr double kEffort = 0.05;
  int carts = 0;
  const auto trial = [&] {
    auto found = batching::batch_orders(setting.batches(), kEffort, budget.share(kEffort));
    carts = static_cast<int>(found.size());
    return scored(setting, setting.schedule(setting.trips_of(found, false, budget)));
  };
  Scored mixed = trial();
  if (!setting.make_waves(carts)) return mixed;
  if (Scored in_waves = trial(); in_waves.first < mixed.first) return in_waves;
  setting.drop_waves();
  return mixed;
}

/// Shows the length of the carts as the cost so far, which routing them well will lower a little.
Budget in_costs(Budget budget, const Budget& shown, Cost unit) {
  if (!shown.listener) return budget;
  budget.listener = [&shown, unit](Budget::Figure length, Budget::Figure /*bound*/) {
    shown.report(length ? Budget::Figure(*length * unit) : length);
  };
  return budget;
}

}  // namespace

std::optional<Solution> plan_in_batches(const Attempt& attempt) {
  const Context& context = attempt.context;
  const Problem& problem = context.problem();
  const Budget budget = attempt.budget.quiet();
  const std::unique_ptr<BatchSetting> setting = BatchSetting::of(context, budget.share(0.6));
  if (!setting) return std::nullopt;
  Solution solution = bound_alone(context, budget.share(0.02));
  if (problem.objective() != Objective::finish) {
    const auto sharers =
        problem.objective() == Objective::longest ? std::ssize(problem.agents()) : 1;
    solution.bound = std::max(solution.bound, setting->bound() / sharers);
  }
  attempt.budget.report({}, solution.bound);
  Scored best;
  if (!problem.windows().empty()) best = choose_waves(*setting, budget);

  const bool is_enough = has_interchangeable_trips(problem);
  Budget batching = budget.share(is_enough && !problem.has(Feature::times) ? 1 : 0.7);
  if (problem.objective() == Objective::total) {
    batching = in_costs(std::move(batching), attempt.budget, setting->unit());
  }
  const double picks = std::min(problem.tasks(), effort::kUsualPicksInATrip);
  const double routing =
      effort::seconds_for_a_trip(picks) * problem.tasks() / picks / budget.workers->count();
  const std::vector<batching::Cart> carts = batching::batch_orders(
      setting->batches(), 1,
      batching.share(std::clamp(1 - routing / (batching.seconds_left() + 1e-9), 0.85, 0.97)));
  keep_better(
      best, scored(*setting, setting->schedule(setting->trips_of(carts, true, batching.quiet()))));
  if (best.first == Score{}) return std::nullopt;
  if (best.first.unserved > 0 || (!is_enough && !budget.spent())) {
    keep_better(best, scored(*setting, improve_by_search(context, best.second, &setting->matrix(),
                                                         attempt.budget)));
  }
  solution.itineraries = std::move(best.second);
  return solution;
}

std::optional<Itineraries> fill_carts_in_turn(const Context& context, std::span<const int> sequence,
                                              const Budget& budget) {
  const std::unique_ptr<BatchSetting> setting = BatchSetting::of(context, budget);
  if (!setting) return std::nullopt;
  const Problem& problem = context.problem();
  std::vector<int> turns(problem.tasks());
  for (int turn = 0; turn < problem.tasks(); ++turn)
    turns[sequence.empty() ? turn : sequence[turn]] = turn;
  std::vector<Itinerary> trips =
      setting->trips_of(batching::carts_in_turn(setting->batches(), true), false, {});
  for (Itinerary& trip : trips) {
    Itinerary in_turn = trip;
    std::ranges::sort(in_turn, {}, [&](Visit visit) {
      return std::pair(context.job().targets[problem.target(visit.task)].rules->rank,
                       turns[visit.task]);
    });
    if (setting->allows(in_turn)) trip = std::move(in_turn);
  }
  Itineraries plan = setting->schedule(trips, true);
  return setting->score_of(plan) == Score{} ? std::nullopt : std::optional(std::move(plan));
}

void price_batch_baselines(const Context& context, const Budget& budget, Baselines& baselines) {
  const std::unique_ptr<BatchSetting> setting = BatchSetting::of(context, budget);
  if (!setting) return;
  const Objective objective = context.problem().objective();
  const auto price = [&](bool shares, const Budget& own) -> std::optional<double> {
    const std::vector<Itinerary> trips =
        setting->trips_of(batching::carts_in_turn(setting->batches(), shares), true, own);
    const Score score = setting->score_of(setting->schedule(trips, true));
    if (score.unserved == 0) {
      const double speed = objective == Objective::finish ? context.job().speed.value_or(1) : 1;
      return context.to_plan_units(score.objective) / speed;
    }
    if (objective != Objective::total && objective != Objective::agents) return std::nullopt;
    Cost cost = 0;
    for (const Itinerary& trip : trips) cost += setting->cost_of(trip);
    return context.to_plan_units(cost);
  };
  baselines.single = price(false, budget.share(0.4));
  baselines.first_come = price(true, budget);
}

}  // namespace gridtour
