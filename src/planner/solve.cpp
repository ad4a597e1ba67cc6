#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "order/single_loads.hpp"
#include "planner/assemble.hpp"
#include "planner/methods.hpp"
#include "planner/settings.hpp"
#include "planner/validate.hpp"

namespace gridtour {
namespace {

/// What laying the path and writing the plan will take, as measured on a 2 GHz core.
double seconds_to_finish(const Screened& screened) {
  constexpr double kEachStop = 1.8e-6;
  constexpr double kEachCell = 4e-8;
  double seconds = kEachStop * screened.problem.tasks();
  if (screened.map) {
    const double cells = static_cast<double>(screened.map->data().ground.size());
    seconds += kEachCell * cells * (screened.problem.depots.empty() ? 1 : 4);
  }
  return seconds;
}

/// Threads cost more than they save on a job that takes a millisecond.
bool is_tiny(const Context& context) {
  constexpr int kNodes = 60;
  constexpr double kMicroseconds = 2000;
  return context.travel().size() <= kNodes &&
         context.travel().matrix_microseconds() < kMicroseconds;
}

bool is_tour(const Context& context) {
  return is_one_trip(context) && !context.problem().has_choices();
}

Solution follow_rule(const Context& context, Strategy strategy, const Budget& budget) {
  constexpr int kMostNodesForHeldKarp = 100'000;
  Solution solution{walk_by_rule(context, strategy)};
  const bool suits_held_karp = is_tour(context) && context.travel().size() <= kMostNodesForHeldKarp;
  solution.bound = suits_held_karp ? tour_bound(context, budget) : simple_bound(context);
  return solution;
}

Solution order_tasks(Context& context, Strategy strategy, const Budget& budget) {
  if (strategy == Strategy::nearest || strategy == Strategy::given) {
    return follow_rule(context, strategy, budget);
  }
  const RoutingProblem& problem = context.problem();
  if (has_single_loads(problem)) {
    const Travel& travel = context.travel();
    return carry_singly(problem, travel.nearest_of(problem.depots),
                        travel.nearest_of({&problem.walkers.front().start, 1}));
  }
  Effort effort = strategy == Strategy::exact ? Effort::proof : Effort::usual;
  if (!is_tour(context)) return plan_trips(context, effort, budget);
  if (effort == Effort::proof && context.travel().size() > kMostNodesProved) {
    // With a time limit it does what exact promises: it goes on until a proof, or until that ends.
    if (!budget.deadline) {
      context.warn(fmt::format("exact reaches {} stops, so this job was planned as by auto",
                               kMostNodesProved));
    }
    effort = Effort::usual;
  }
  return plan_tour(context, problem.place_nodes, effort, budget);
}

/// The only place where a plan is called optimal: its cost, from its paths, meets a true bound.
void judge(const Context& context, Cost bound, Plan& plan) {
  constexpr double kTolerance = 1e-6;
  constexpr double kRoundingNoise = 1e-9;
  constexpr double kLastDigits = 1e-13;
  const Units units = context.travel().units();
  const double cost = objective_value(context.problem().objective, plan.routes);
  bound = (bound + units.granularity - 1) / units.granularity * units.granularity;
  const double lower = context.to_plan_units(bound);
  const double gap = cost - lower;
  if (bound < 0 || gap < -kRoundingNoise * cost) {
    throw std::logic_error(
        fmt::format("the bound {} does not suit a plan of cost {}", lower, cost));
  }
  const bool proved = units.exact ? gap <= context.to_plan_units(units.granularity) / 2
                                  : gap <= (units.whole ? 0 : kTolerance * lower);
  plan.cost = cost;
  plan.status = proved ? Status::optimal : Status::feasible;
  plan.lower_bound = proved && (units.exact || gap <= kLastDigits * cost) ? cost : lower;
}

Baselines price_baselines(const Context& context, Workers& workers) {
  const auto price = [&](Strategy strategy) {
    const std::vector<Itinerary> itineraries = walk_by_rule(context, strategy);
    return objective_value(context.problem().objective,
                           price_routes(context, itineraries, workers));
  };
  return {price(Strategy::given), price(Strategy::nearest)};
}

void plan_routes(Context& context, const Settings& settings, Clock::time_point began, Plan& plan) {
  Workers workers(is_tiny(context) ? 1 : settings.threads);
  Budget budget{.seed = settings.seed, .workers = &workers, .stop = settings.stop};
  if (settings.time_limit) {
    budget.deadline = seconds_from_now(*settings.time_limit - seconds_since(began) -
                                       seconds_to_finish(context.screened()));
  }
  ProgressMeter meter(settings, began);
  if (settings.on_progress) {
    budget.listener = [&](std::optional<Cost> cost, std::optional<Cost> bound) {
      if (cost) meter.progress.cost = context.to_plan_units(*cost);
      if (bound && context.screened().region_choices == 1) {
        meter.progress.lower_bound = context.to_plan_units(*bound);
      }
      meter.show();
    };
  }
  if (settings.compare) plan.baselines = price_baselines(context, workers);
  const Solution solution = order_tasks(context, settings.strategy, budget);
  plan.routes = settings.costs_only
                    ? price_routes(context, solution.itineraries, workers)
                    : lay_routes(context, solution.itineraries, settings.path, workers);
  judge(context, solution.bound, plan);
}

/// Moves the unserved targets and the warnings from `screened` to the plan.
Plan plan_screened(const Job& job, Screened& screened, const Settings& settings,
                   Clock::time_point began) {
  Plan plan{.speed = job.speed, .carries = !job.depots.empty()};
  if (screened.feasible && screened.nodes() == 0) {
    plan.status = Status::optimal;
    plan.cost = plan.lower_bound = 0;
    plan.routes.assign(job.agents.size(),
                       settings.costs_only ? Route{} : idle_route(screened, settings.path));
    if (settings.compare) plan.baselines = Baselines{};
  } else if (screened.feasible) {
    naming_the_source(job, [&] {
      Context context(job, screened);
      plan_routes(context, settings, began, plan);
    });
  }
  plan.unserved = std::move(screened.unserved);
  plan.warnings = std::move(screened.warnings);
  return plan;
}

/// The best plan among the regions that an agent may choose, under the least of their bounds.
/// `screened` comes in as the first choice.
Plan plan_each_region(const Job& job, Screened& screened, const Settings& settings,
                      Clock::time_point began) {
  const int regions = screened.region_choices;
  Plan best;
  double bound = std::numeric_limits<double>::infinity();
  double unproved_bound = bound;
  for (int choice = 0; choice < regions && best.cost != 0; ++choice) {
    Settings own = settings;
    if (settings.time_limit) {
      const double used = seconds_since(began);
      own.time_limit = used + (*settings.time_limit - used) / (regions - choice);
    }
    if (choice > 0) screened = screen(job, {.region_choice = choice});
    Plan plan = plan_screened(job, screened, own, began);
    if (!plan.cost || !plan.lower_bound)
      return plan;  // What forbids a plan does so in each region.
    bound = std::min(bound, *plan.lower_bound);
    if (plan.status != Status::optimal)
      unproved_bound = std::min(unproved_bound, *plan.lower_bound);
    if (!best.cost || plan.cost < best.cost) best = std::move(plan);
  }
  best.lower_bound = bound;
  if (unproved_bound < best.cost) best.status = Status::feasible;
  return best;
}

}  // namespace

Plan solve(const Job& job, const Options& options) {
  const Clock::time_point began = Clock::now();
  const Settings settings = naming_the_source(job, [&] {
    if (job.group_by) throw InputError("a job with group_by needs split_groups and solve_groups");
    return Settings(options, job.options, job.map);
  });
  Screened screened = screen(job);
  if (screened.region_choices > 1) return plan_each_region(job, screened, settings, began);
  return plan_screened(job, screened, settings, began);
}

std::string version() { return GRIDTOUR_VERSION; }

}  // namespace gridtour
