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

/// Carts that mix urgent orders with others walk less, but may leave too much to do too soon.
void choose_waves(BatchSetting& setting, const Budget& budget) {
  constexpr double kEffort = 0.05;
  const auto trial = [&] {
    auto carts = batching::batch_orders(setting.batches(), kEffort, budget.share(kEffort));
    return std::pair(static_cast<int>(carts.size()),
                     setting.score_of(setting.schedule(setting.trips_of(carts, false, budget))));
  };
  const auto [carts, mixed] = trial();
  if (!setting.make_waves(carts) || trial().second < mixed) return;
  setting.drop_waves();
}

}  // namespace

std::optional<Solution> plan_in_batches(const Attempt& attempt) {
  const auto& [context, strategy, whole_budget] = attempt;
  const Problem& problem = context.problem();
  const Budget budget = whole_budget.quiet();
  const std::unique_ptr<BatchSetting> setting = BatchSetting::of(context, budget.share(0.6));
  if (!setting) return std::nullopt;
  Solution solution = bound_alone(context, budget.share(0.02));
  if (problem.objective() != Objective::finish) {
    const auto sharers =
        problem.objective() == Objective::longest ? std::ssize(problem.agents()) : 1;
    solution.bound = std::max(solution.bound, setting->bound() / sharers);
  }
  if (!problem.windows().empty()) choose_waves(*setting, budget);

  const bool is_enough = has_interchangeable_trips(problem);
  Budget batching = budget.share(is_enough && !problem.has(Feature::times) ? 1 : 0.7);
  const double picks = std::min(problem.tasks(), effort::kUsualPicksInATrip);
  const double routing =
      effort::seconds_for_a_trip(picks) * problem.tasks() / picks / budget.workers->count();
  const std::vector<batching::Cart> carts = batching::batch_orders(
      setting->batches(), 1,
      batching.share(std::clamp(1 - routing / (batching.seconds_left() + 1e-9), 0.85, 0.97)));
  solution.itineraries = setting->schedule(setting->trips_of(carts, true, batching));
  const Score score = setting->score_of(solution.itineraries);
  if (score == Score{}) return std::nullopt;
  if (score.unserved > 0 || !is_enough) {
    solution.itineraries = improve_by_search(context, std::move(solution.itineraries), budget);
  }
  return solution;
}

std::optional<Itineraries> fill_carts_in_turn(const Context& context,
                                              std::span<const int> sequence) {
  const std::unique_ptr<BatchSetting> setting = BatchSetting::of(context, {});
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
  const auto price = [&](bool shares, const Budget& own) {
    Cost cost = 0;
    for (const Itinerary& trip :
         setting->trips_of(batching::carts_in_turn(setting->batches(), shares), true, own)) {
      cost += setting->cost_of(trip);
    }
    return context.to_plan_units(cost);
  };
  baselines.single = price(false, budget.share(0.4));
  baselines.first_come = price(true, budget);
}

}  // namespace gridtour
