#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "job/validate.hpp"
#include "motion/routes.hpp"
#include "planner/greedy.hpp"
#include "planner/methods.hpp"
#include "planner/progress_meter.hpp"
#include "planner/shortfall.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

double seconds_to_finish(const Context& context) {
  const double search = context.travel().has_walls() ? context.travel().search_seconds() : 0;
  return effort::seconds_to_finish(context.problem().tasks(), search,
                                   context.problem().has(Feature::load));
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
  // What a method returns is not taken on trust.
  const std::string_view fault = evaluate_paths(context, itineraries, paths).fault;
  if (!fault.empty()) throw std::logic_error(std::string(fault));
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
  const Shortfall shortfall = shortfall_of(context, solution);
  plan.unserved = shortfall.unserved;
  if (!plan.unserved.empty() && !context.job().allow_unserved) {
    plan.status = shortfall.is_certain ? Status::infeasible : Status::unknown;
    plan.baselines.reset();
    return;
  }
  plan.routes = routes_of(context, solution.itineraries, settings, budget);
  if (!plan.unserved.empty()) {
    if (!solution.most_served) solution.bound = 0;
  } else if (is_greedy(settings.strategy)) {
    solution.bound = first_bound(bounds(), context, budget);
  }
  judge(context, solution.bound, plan);
  if (!shortfall.is_least) plan.status = Status::feasible;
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

/// Of the plans in several regions, one that serves more comes first, and then one that costs less.
/// Where there is none, `unknown` comes before `infeasible`, since it may hide one.
auto rank_of(const Plan& plan) {
  return std::tuple(!plan.cost, plan.status == Status::infeasible, plan.unserved.size(), plan.cost);
}

/// The best plan among the regions that an agent may choose, under the least of their bounds.
Plan plan_each_region(const Job& job, Compiler& compiler, const Settings& settings,
                      Clock::time_point began) {
  const int regions = compiler.region_choices();
  std::vector<Plan> others;  // Without their routes.
  std::optional<Plan> best;
  for (int choice = 0; choice < regions; ++choice) {
    Settings own = settings;
    if (settings.time_limit) {
      const double used = seconds_since(began);
      own.time_limit = used + (*settings.time_limit - used) / (regions - choice);
      own.grace = grace_for_one(settings, used, regions - choice);
    }
    CompiledJob compiled = compiler.compile(choice);
    Plan plan = plan_compiled(job, compiled, own, began);
    if (!compiled.feasible || (plan.cost == 0 && plan.unserved.empty())) return plan;
    others.push_back({plan.status, plan.cost, plan.lower_bound, {}, plan.unserved});
    if (!best || rank_of(plan) < rank_of(*best)) best = std::move(plan);
  }
  if (!best->cost) return std::move(*best);
  for (const Plan& other : others) {
    const bool serves_as_many = other.cost && other.unserved.size() == best->unserved.size();
    const bool is_settled = other.status == Status::optimal || other.status == Status::infeasible;
    if (is_settled && !serves_as_many) continue;
    const double bound = serves_as_many ? other.lower_bound.value_or(0) : 0;
    best->lower_bound = std::min(best->lower_bound.value_or(0), bound);
    if (!is_settled && (bound < best->cost || !best->unserved.empty()))
      best->status = Status::feasible;
  }
  return std::move(*best);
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
  plan.unserved.insert(plan.unserved.end(), unserved.begin(), unserved.end());
  std::ranges::stable_sort(plan.unserved, {}, &Unserved::target);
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
