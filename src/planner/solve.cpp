#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "job/validate.hpp"
#include "motion/routes.hpp"
#include "planner/greedy.hpp"
#include "planner/methods.hpp"
#include "planner/progress_meter.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

double seconds_to_finish(const Context& context) {
  const double search = context.travel().has_walls() ? context.travel().search_seconds() : 0;
  return effort::seconds_to_finish(context.problem().tasks(), search,
                                   context.problem().has(Feature::load));
}

/// What a method returns is not taken on trust.
void require_allowed(const Evaluation& evaluation) {
  if (!evaluation.fault.empty()) throw std::logic_error(std::string(evaluation.fault));
  if (evaluation.score.unserved > 0) {
    throw InputError("no plan was found that serves every target and keeps every rule");
  }
}

/// The only place where a plan is called optimal: its cost, from its paths, meets a true bound.
void judge(const Context& context, Cost bound, Plan& plan) {
  constexpr double kTolerance = 1e-6;
  constexpr double kRoundingNoise = 1e-9;
  constexpr double kLastDigits = 1e-13;
  const Units units = context.travel().units();
  const double cost = objective_value(context.problem().objective(), plan.routes);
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

/// A long leg may take a search of the whole map, so paths have a cutoff too. A search's legs are
/// short and mostly apart, so they are given the time of a few such searches.
Cutoff path_cutoff(const Context& context, const Settings& settings, const Budget& budget) {
  if (is_greedy(settings.strategy)) return greedy_cutoff(context, budget.share(0.7));
  return {budget, effort::least_path_seconds(seconds_to_finish(context))};
}

std::vector<Route> routes_of(const Context& context, std::span<const Itinerary> itineraries,
                             const Settings& settings, const Budget& budget) {
  Cutoff cutoff = path_cutoff(context, settings, budget);
  std::vector<Steps> paths = find_paths(context, itineraries, *budget.workers, &cutoff);
  PathDetail detail = settings.path;
  if (cutoff.was_due()) {
    finish_paths(context, itineraries, paths);
    context.warn(
        "time ran out, so some legs are not shortest paths, and the cost is too high for this "
        "order");
    // Only its path shows that such a plan costs what it says.
    if (detail == PathDetail::none) detail = PathDetail::corners;
  }
  require_allowed(evaluate_paths(context, itineraries, paths));
  if (settings.costs_only) return price_routes(context, itineraries, paths);
  return lay_routes(context, itineraries, paths, detail);
}

void plan_routes(const Context& context, const Settings& settings, Clock::time_point began,
                 Plan& plan) {
  const Travel& travel = context.travel();
  Workers workers(effort::is_tiny(travel.size(), travel.matrix_microseconds()) ? 1
                                                                               : settings.threads);
  Budget budget{
      .seed = settings.seed, .workers = &workers, .stop = settings.stop, .grace = settings.grace};
  if (settings.time_limit) {
    const double left = *settings.time_limit - seconds_since(began) - seconds_to_finish(context);
    budget.deadline = seconds_from_now(std::max(0.0, left));
  }
  ProgressMeter meter(settings, began);
  if (settings.on_progress) {
    budget.listener = [&](std::optional<Cost> cost, std::optional<Cost> bound) {
      if (cost) meter.progress.cost = context.to_plan_units(*cost);
      if (bound && context.compiled().region_choices == 1) {
        meter.progress.lower_bound = context.to_plan_units(*bound);
      }
      meter.show();
    };
  }
  if (settings.compare) plan.baselines = price_baselines(context, budget.share(0.5));
  Solution solution =
      first_solution(methods_for(settings.strategy), {context, settings.strategy, budget});
  plan.routes = routes_of(context, solution.itineraries, settings, budget);
  if (is_greedy(settings.strategy)) solution.bound = first_bound(bounds(), context, budget);
  judge(context, solution.bound, plan);
}

/// The plan gets only the warnings that arise on the way.
Plan plan_compiled(const Job& job, CompiledJob& compiled, const Settings& settings,
                   Clock::time_point began) {
  Plan plan{.speed = job.speed, .carries = !job.depots.empty()};
  if (compiled.feasible && compiled.nodes == 0) {
    plan.status = Status::optimal;
    plan.cost = plan.lower_bound = 0;
    plan.routes.assign(job.agents.size(),
                       settings.costs_only ? Route{} : idle_route(compiled, settings.path));
    if (settings.compare) plan.baselines = Baselines{};
  } else if (compiled.feasible) {
    naming_the_source(job, [&] {
      const Context context(job, compiled);
      plan_routes(context, settings, began, plan);
    });
  }

  plan.warnings = std::move(compiled.warnings);
  return plan;
}

/// The best plan among the regions that an agent may choose, under the least of their bounds.
Plan plan_each_region(const Job& job, Compiler& compiler, const Settings& settings,
                      Clock::time_point began) {
  const int regions = compiler.region_choices();
  Plan best;
  double bound = std::numeric_limits<double>::infinity();
  double unproved_bound = bound;
  for (int choice = 0; choice < regions && best.cost != 0; ++choice) {
    Settings own = settings;
    if (settings.time_limit) {
      const double used = seconds_since(began);
      own.time_limit = used + (*settings.time_limit - used) / (regions - choice);
      own.grace = grace_for_one(settings, used, regions - choice);
    }
    CompiledJob compiled = compiler.compile(choice);
    Plan plan = plan_compiled(job, compiled, own, began);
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

Settings settings_of(const Job& job, const Options& options) {
  return naming_the_source(job, [&] {
    if (job.group_by) throw InputError("a job with group_by needs split_groups and solve_groups");
    return Settings(options, job.options, job.map);
  });
}

Plan solve_with(const Job& job, const Settings& settings, Clock::time_point began) {
  std::optional<Compiler> compiler(std::in_place, job);
  std::vector<Unserved> unserved = compiler->unserved();
  std::vector<std::string> warnings = compiler->warnings();
  Plan plan;
  if (compiler->region_choices() > 1) {
    plan = plan_each_region(job, *compiler, settings, began);
  } else {
    CompiledJob compiled = compiler->compile(0);
    compiler.reset();  // Its sites take as much memory as the nodes do.
    plan = plan_compiled(job, compiled, settings, began);
  }
  plan.unserved = std::move(unserved);
  plan.warnings.insert(plan.warnings.begin(), warnings.begin(), warnings.end());
  return plan;
}

Plan solve(const Job& job, const Options& options) {
  const Clock::time_point began = Clock::now();
  const Settings settings = settings_of(job, options);
  Plan plan = solve_with(job, settings, began);
  warn_of_overrun(settings, began, plan);
  return plan;
}

std::string version() { return GRIDTOUR_VERSION; }

}  // namespace gridtour
