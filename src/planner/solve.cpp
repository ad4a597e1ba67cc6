#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "job/bins.hpp"
#include "job/ticks.hpp"
#include "job/validate.hpp"
#include "job/validate_avoid.hpp"
#include "job/validate_rules.hpp"
#include "motion/routes.hpp"
#include "planner/batches.hpp"
#include "planner/greedy.hpp"
#include "planner/judge.hpp"
#include "planner/lone_limits.hpp"
#include "planner/methods.hpp"
#include "planner/progress_meter.hpp"
#include "planner/shortfall.hpp"
#include "planner/timed_plans.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

double seconds_to_finish(const Context& context) {
  const double search = context.travel().has_walls() ? context.travel().search_seconds() : 0;
  return effort::seconds_to_finish(context.problem().tasks(), search,
                                   context.problem().has(Feature::load));
}

bool has_arrows_or_links(const Context& context) {
  return context.grid() != nullptr && !context.grid()->is_regular();
}

/// A long leg may take a search of the whole map, so paths have a cutoff too. A search's legs are
/// short and mostly apart, so they are given the time of a few such searches.
Cutoff path_cutoff(const Context& context, const Settings& settings, const Budget& budget) {
  if (!is_greedy(settings.strategy)) {
    return {budget, effort::least_path_seconds(seconds_to_finish(context))};
  }
  if (!has_arrows_or_links(context)) return greedy_cutoff(context, budget.share(0.7));
  return {budget.share(0.7), effort::least_seconds_before_hubs(context.travel().search_seconds())};
}

std::vector<Route> routes_of(const Context& context, std::span<const Itinerary> itineraries,
                             const Settings& settings, const Budget& budget) {
  Cutoff cutoff = path_cutoff(context, settings, budget);
  // A leg that is not a shortest path could break a rule, and once smoothed would not show its
  // cost. Among arrows it is far longer, too long for the little that a search's legs would save.
  const bool may_cut = context.problem().rules().empty() && settings.path != PathDetail::smooth &&
                       (is_greedy(settings.strategy) || !has_arrows_or_links(context));
  std::vector<Steps> paths =
      find_paths(context, itineraries, *budget.workers, may_cut ? &cutoff : nullptr);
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

bool is_fault(const Unserved& entry) { return entry.reason != Reason::skipped; }

/// A plan, and what ranks it before its cost does.
struct Draft {
  Plan plan;
  int agents = 0;  ///< Those that serve anything, under the objective `agents`.

  [[nodiscard]] auto standing() const {
    return std::pair(std::ranges::count_if(plan.unserved, is_fault), agents);
  }
};

void plan_routes(const Context& context, const Settings& settings, Clock::time_point began,
                 Draft& draft) {
  Plan& plan = draft.plan;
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
  if (plan.baselines && !context.job().avoid)
    price_batch_baselines(context, budget.share(0.3), *plan.baselines);
  const bool avoids = context.job().avoid;
  const bool only_avoids = avoids && context.problem().tasks() == 0;
  Solution solution =
      only_avoids ? Solution{Itineraries(context.problem().agents().size())}
                  : first_solution(methods_for(settings.strategy),
                                   {context, settings.strategy,
                                    avoids ? budget.share(effort::kShareBeforeTraffic) : budget});
  Shortfall shortfall = shortfall_of(context, solution, settings.strategy);
  plan.unserved = shortfall.unserved;
  if (solution.itineraries.empty() || (shortfall.has_required && !context.job().allow_unserved)) {
    plan.status = shortfall.is_certain ? Status::infeasible : Status::unknown;
    plan.baselines.reset();
    std::erase_if(plan.unserved, std::not_fn(is_fault));
    return;
  }
  if (!avoids) {
    plan.routes = routes_of(context, solution.itineraries, settings, budget);
  } else if (time_the_steps(context, settings, budget, solution, plan)) {
    shortfall = shortfall_of(context, solution, settings.strategy);
    plan.unserved = shortfall.unserved;
  } else {
    return;
  }
  if (shortfall.has_required && !solution.most_served) {
    solution = {std::move(solution.itineraries)};
  } else if (is_greedy(settings.strategy) && !only_avoids) {
    Solution bounded = bound_alone(context, budget);
    bounded.itineraries = std::move(solution.itineraries);
    solution = std::move(bounded);
  }
  judge(context, solution, plan);
  if (context.job().objective == Objective::agents) {
    draft.agents =
        static_cast<int>(std::ranges::count_if(solution.itineraries, [](const auto& own) {
          return std::ranges::count(own, kNone, &Visit::task) < std::ssize(own);
        }));
  }
  if (!shortfall.is_least || (draft.agents > 1 && !solution.has_fewest_agents)) {
    plan.status = Status::feasible;
  }
}

/// Sets aside the targets that a rule shuts out, and plans the rest.
void plan_what_fits(const Context& context, const Settings& settings, Clock::time_point began,
                    Draft& draft) {
  const Job& job = context.job();
  const Problem& problem = context.problem();
  std::vector<Unserved> shut_out = shut_out_targets(context);
  if (shut_out.empty()) return plan_routes(context, settings, began, draft);
  if (job.allow_unserved || std::ranges::none_of(shut_out, is_fault)) {
    std::vector<bool> is_out(job.targets.size());
    for (const Unserved& entry : shut_out) is_out[entry.target] = true;
    std::vector<int> rest;
    for (int task = 0; task < problem.tasks(); ++task) {
      if (!is_out[problem.target(task)]) rest.push_back(task);
    }
    plan_routes(context.with(problem.restrict(rest, problem.agents())), settings, began, draft);
    add_lost_prizes(job, shut_out, draft.plan);
  }
  draft.plan.unserved.insert(draft.plan.unserved.end(), shut_out.begin(), shut_out.end());
}

Plan blank_plan(const Job& job) {
  Plan plan{.speed = job.speed,
            .carries = !job.depots.empty() || has_deliveries(job),
            .timed = is_timed(job),
            .clock_times = job.clock_times,
            .names_bins = names_bins(job)};
  if (has_orders(job)) {
    for (const Target& target : job.targets) plan.orders.push_back(target.rules->order);
  }
  return plan;
}

/// The plan gets only the warnings that arise on the way.
Draft plan_compiled(const Job& job, CompiledJob& compiled, const Settings& settings,
                    Clock::time_point began) {
  Draft draft{blank_plan(job)};
  Plan& plan = draft.plan;
  if (compiled.feasible && compiled.nodes == 0) {
    plan.status = Status::optimal;
    plan.routes.assign(job.agents.size(),
                       settings.costs_only ? Route{} : idle_route(compiled, settings.path));
    plan.cost = plan.lower_bound = value_of(job, plan.routes);
    if (settings.compare) plan.baselines = Baselines{*plan.cost, *plan.cost};
  } else if (compiled.feasible) {
    naming_the_source(job, [&] {
      const Context context(job, compiled);
      plan_what_fits(context, settings, began, draft);
    });
  }

  plan.warnings = std::move(compiled.warnings);
  return draft;
}

/// Of the plans in several regions, one that serves more comes first, and then one that costs less.
/// Where there is none, `unknown` comes before `infeasible`, since it may hide one.
auto rank_of(const Draft& draft) {
  const Plan& plan = draft.plan;
  return std::tuple(!plan.cost, plan.status == Status::infeasible, draft.standing(), plan.cost);
}

/// Free agents took the region with the most targets. Where they cannot serve them all, or some are
/// optional, another may be better. The plan lists only what was left out in that region.
void doubt_region(const Job& job, Plan& plan) {
  const auto is_optional = [&](const Target& target) { return prize_of(job, target).has_value(); };
  const bool has_prizes = std::ranges::any_of(job.targets, is_optional);
  if (has_prizes && plan.status == Status::infeasible) plan.status = Status::unknown;
  if (!plan.cost || (!has_prizes && plan.unserved.empty())) return;
  plan.status = Status::feasible;
  plan.lower_bound = 0;
}

/// The best plan among the regions that an agent may choose, under the least of their bounds.
Plan plan_each_region(const Job& job, Compiler& compiler, const Settings& settings,
                      Clock::time_point began) {
  const int regions = compiler.region_choices();
  std::vector<Draft> others;  // Without their routes.
  std::optional<Draft> best;
  for (int choice = 0; choice < regions; ++choice) {
    Settings own = settings;
    if (settings.time_limit) {
      const double used = seconds_since(began);
      own.time_limit = used + (*settings.time_limit - used) / (regions - choice);
      own.grace = grace_for_one(settings, used, regions - choice);
    }
    CompiledJob compiled = compiler.compile(choice);
    Draft draft = plan_compiled(job, compiled, own, began);
    const Plan& plan = draft.plan;
    if (!compiled.feasible || (plan.cost == 0 && plan.unserved.empty() && draft.agents <= 1)) {
      return std::move(draft.plan);
    }
    others.push_back({{plan.status, plan.cost, plan.lower_bound, {}, plan.unserved}, draft.agents});
    if (!best || rank_of(draft) < rank_of(*best)) best = std::move(draft);
  }
  Plan& chosen = best->plan;
  if (!chosen.cost) return std::move(chosen);
  const auto [faults, agents] = best->standing();
  for (const Draft& draft : others) {
    const Plan& other = draft.plan;
    const bool is_settled = other.status == Status::optimal || other.status == Status::infeasible;
    if (is_settled && (!other.cost || draft.standing() != best->standing())) continue;
    const bool serves_as_many = other.cost && draft.standing() == best->standing();
    const double bound = serves_as_many ? other.lower_bound.value_or(0) : 0;
    chosen.lower_bound = std::min(chosen.lower_bound.value_or(0), bound);
    if (!is_settled && (bound < chosen.cost || faults > 0 || agents > 1)) {
      chosen.status = Status::feasible;
    }
  }
  return std::move(chosen);
}

}  // namespace

Settings settings_of(const Job& job, const Options& options) {
  return naming_the_source(job, [&] {
    if (job.group_by) throw InputError("a job with group_by needs split_groups and solve_groups");
    Settings settings(options, job.options, job.map);
    require_path_suits_avoid(job, settings.path);
    require_smoothable(job, settings.path);
    return settings;
  });
}

Plan solve_with(const Job& given, const Settings& settings, Clock::time_point began) {
  std::optional<Job> ticked;
  if (given.avoid) {
    ticked = naming_the_source(given, [&] {
      validate(given);
      return in_whole_ticks(given);
    });
  }
  const Job& job = ticked ? *ticked : given;
  std::optional<Compiler> compiler(std::in_place, job);
  std::vector<Unserved> unserved = compiler->unserved();
  std::vector<std::string> warnings = compiler->warnings();
  const bool has_rival_regions = compiler->has_rival_regions();
  Plan plan;
  if (compiler->region_choices() > 1) {
    plan = plan_each_region(job, *compiler, settings, began);
  } else {
    CompiledJob compiled = compiler->compile(0);
    compiler.reset();  // Its sites take as much memory as the nodes do.
    plan = plan_compiled(job, compiled, settings, began).plan;
  }
  if (!settings.costs_only) describe_motion(job, settings.path, plan);
  add_lost_prizes(job, unserved, plan);
  if (has_rival_regions) doubt_region(job, plan);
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
