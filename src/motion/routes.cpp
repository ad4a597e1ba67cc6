#include "motion/routes.hpp"

#include <gridtour/error.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

#include "job/masks.hpp"
#include "motion/smoother.hpp"
#include "motion/stop_names.hpp"
#include "motion/timetable.hpp"
#include "travel/grid/paths.hpp"
#include "travel/grid/tree_paths.hpp"

namespace gridtour {
namespace {

/// Follows one route leg by leg, keeping its length and its path.
class Tracer {
 public:
  Tracer(const Context& context, const Grid* grid, PathDetail detail, const Steps*& next_path)
      : context_(context),
        compiled_(context.compiled()),
        map_(compiled_.map ? &*compiled_.map : nullptr),
        grid_(grid),
        detail_(map_ == nullptr ? PathDetail::none : detail),
        next_path_(next_path),
        measures_(detail_ == PathDetail::smooth || has_cost_layers(context.job())) {}

  Route trace(const CompiledAgent& agent, const Itinerary& itinerary) {
    route_.stops.reserve(itinerary.size() + 2);
    if (detail_ == PathDetail::cells) {
      std::size_t cells = 1;
      const Steps* path = next_path_;
      for_each_leg(agent, itinerary, [&](int /*from*/, int /*to*/) { cells += (path++)->size(); });
      route_.path.reserve(cells);
    }
    if (agent.start != kNone) add_stop(StopKind::start, agent.start);
    // In millionths: exact as far as any capacity goes, and free of overflow.
    double for_depot = 0;
    double in_pairs = 0;
    const Problem& problem = context_.problem();
    for (const auto& [task, node] : itinerary) {
      Stop& stop = add_stop(task == kNone ? StopKind::depot : StopKind::target, node);
      for_depot = task == kNone ? 0 : for_depot + static_cast<double>(problem.loads()[task]);
      if (task != kNone) in_pairs += describe(stop, task);
      if (const std::string* bin = compiled_.bin_at(stop, node)) stop.bin = *bin;
      stop.load = (for_depot + in_pairs) / kLoadUnit;
    }
    if (agent.end != kNone) add_stop(StopKind::end, agent.end);
    if (route_.stops.empty()) return idle_route(compiled_, detail_);
    if (agent.loops) go_to(itinerary.front().node);
    route_.cost = cost();
    if (measures_) route_.length = length_ * context_.scale();
    return std::move(route_);
  }

  Route price(const CompiledAgent& agent, const Itinerary& itinerary) {
    for_each_leg(agent, itinerary, [&](int from, int to) {
      here_ = from;
      go_to(to);
    });
    return {.cost = cost()};
  }

 private:
  [[nodiscard]] double cost() const {
    const double counted = counted_ / context_.travel().units().per_length;
    return (counted + straight_ + diagonal_ * std::numbers::sqrt2) * context_.scale();
  }

  /// Returns by how much the stop changes the load that is on board in pairs.
  double describe(Stop& stop, int task) const {
    stop.target = context_.problem().target(task);
    const Target& target = context_.job().targets[stop.target];
    stop.name = name_of_target(target);
    const std::optional<Delivery>& delivery = target.rules->to;
    if (!delivery) return 0;
    const auto load = static_cast<double>(to_load(target.load));
    if (!context_.problem().ties().is_delivery(task)) return load;
    stop.kind = StopKind::delivery;
    if (!delivery->location.empty()) stop.name = delivery->location;
    return -load;
  }

  Stop& add_stop(StopKind kind, int node) {
    go_to(node);
    Stop& stop = route_.stops.emplace_back();
    stop.kind = kind;
    stop.step = static_cast<std::int64_t>(route_.path.size()) - 1;
    if (!context_.job().matrix) stop.at = compiled_.position_of(node);
    if (context_.job().matrix && context_.job().names_nodes) {
      stop.node = static_cast<int>(compiled_.position_of(node).x);
    }
    stop.cost_so_far = cost();
    return stop;
  }

  void go_to(int node) {
    const int from = std::exchange(here_, node);
    if (from == kNone) {
      if (detail_ != PathDetail::none)
        route_.path.push_back(map_->centre_of(compiled_.cells[node]));
    } else if (map_ == nullptr) {
      straight_ += context_.length(from, node);
    } else {
      if (measures_) measure(compiled_.cells[from], *next_path_);
      walk(compiled_.cells[from], *next_path_++);
    }
  }

  Cell step(Cell cell, int direction) {
    const Cell next = grid_->beyond(cell, direction);
    if (grid_->units().exact) {
      counted_ += static_cast<double>(grid_->step_cost(grid_->spot_of(cell), direction));
    } else {
      const bool slants = compiled_.moves == Moves::eight && direction % 2 == 1;
      (slants ? diagonal_ : straight_) += (map_->cost(cell) + map_->cost(next)) / 2;
    }
    return next;
  }

  Cell jump(Cell cell, int step) {
    const Jump& link = grid_->jumps_from(grid_->spot_of(cell))[step - Grid::kFirstLink];
    if (grid_->units().exact) {
      counted_ += static_cast<double>(link.cost);
    } else {
      straight_ += link.length;
    }
    return grid_->cell_of(link.to);
  }

  void walk(Cell cell, const Steps& steps) {
    for (std::size_t k = 0; k < steps.size(); ++k) {
      const bool jumps = steps[k] >= Grid::kFirstLink;
      cell = jumps ? jump(cell, steps[k]) : step(cell, steps[k]);
      const bool turns = jumps || k + 1 == steps.size() || steps[k + 1] != steps[k];
      if (detail_ == PathDetail::cells || (detail_ == PathDetail::corners && turns)) {
        route_.path.push_back(map_->centre_of(cell));
      }
    }
  }

  /// Adds a leg's own length, and under `smooth` its lines. A link is as long as it costs.
  void measure(Cell cell, const Steps& steps) {
    std::vector<Cell> on_foot{cell};
    on_foot.reserve(steps.size() + 1);
    for (const int step : steps) {
      if (step < Grid::kFirstLink) {
        on_foot.push_back(grid_->beyond(on_foot.back(), step));
        continue;
      }
      measure_on_foot(on_foot);
      const Jump& link = grid_->jumps_from(grid_->spot_of(on_foot.back()))[step - Grid::kFirstLink];
      length_ += link.length;
      on_foot = {grid_->cell_of(link.to)};
      if (detail_ == PathDetail::smooth) route_.path.push_back(map_->centre_of(on_foot.front()));
    }
    measure_on_foot(on_foot);
  }

  void measure_on_foot(std::span<const Cell> cells) {
    if (detail_ != PathDetail::smooth) {
      for (std::size_t k = 1; k < cells.size(); ++k)
        length_ += straight_length(cells[k - 1], cells[k]);
      return;
    }
    Cell last = cells.front();
    for (const Cell corner :
         Smoother(*map_, compiled_.moves, context_.job().cut_corners).corners_of(cells)) {
      length_ += straight_length(std::exchange(last, corner), corner);
      route_.path.push_back(map_->centre_of(corner));
    }
  }

  const Context& context_;
  const CompiledJob& compiled_;
  const Map* map_;
  const Grid* grid_;
  PathDetail detail_;
  const Steps*& next_path_;
  bool measures_;
  double length_ = 0;  // In cells, whatever they cost.
  Route route_;
  int here_ = kNone;
  // The cost so far is the sum of three parts, each of which adds up with little or no rounding.
  double counted_ = 0;  // In cost units.
  double straight_ = 0;
  double diagonal_ = 0;
};

std::vector<std::pair<Cell, Cell>> legs_of(const Context& context,
                                           std::span<const Itinerary> itineraries) {
  const std::vector<Cell>& cells = context.compiled().cells;
  std::vector<std::pair<Cell, Cell>> legs;
  for (std::size_t k = 0; k < itineraries.size(); ++k) {
    for_each_leg(context.problem().agents()[k], itineraries[k],
                 [&](int from, int to) { legs.emplace_back(cells[from], cells[to]); });
  }
  return legs;
}

std::vector<Route> follow_routes(const Context& context, std::span<const Itinerary> itineraries,
                                 std::span<const Steps> paths, PathDetail detail,
                                 Route (Tracer::*follow)(const CompiledAgent&, const Itinerary&)) {
  std::vector<Route> routes;
  const Steps* next_path = paths.data();
  for (std::size_t k = 0; k < itineraries.size(); ++k) {
    Tracer tracer(context, context.grid(), detail, next_path);
    routes.push_back((tracer.*follow)(context.problem().agents()[k], itineraries[k]));
  }
  return routes;
}

}  // namespace

std::vector<Steps> find_paths(const Context& context, std::span<const Itinerary> itineraries,
                              Workers& workers, Cutoff* cutoff) {
  if (context.grid() == nullptr) return {};
  return shortest_paths(*context.grid(), legs_of(context, itineraries), workers, cutoff);
}

void finish_paths(const Context& context, std::span<const Itinerary> itineraries,
                  std::vector<Steps>& paths) {
  add_tree_paths(*context.grid(), legs_of(context, itineraries), paths);
}

Evaluation evaluate_paths(const Context& context, std::span<const Itinerary> itineraries,
                          std::span<const Steps> paths) {
  const Grid* grid = context.grid();
  const Steps* next_path = paths.data();
  return evaluate(context.problem(), itineraries, [&](int from, int to) {
    // With no map, the bound is the distance.
    if (grid == nullptr) return context.travel().at_least(from, to);
    return cost_of_path(*grid, context.compiled().cells[from], *next_path++);
  });
}

std::vector<Route> lay_routes(const Context& context, std::span<const Itinerary> itineraries,
                              std::span<const Steps> paths, PathDetail detail) {
  std::vector<Route> routes = follow_routes(context, itineraries, paths, detail, &Tracer::trace);
  name_stops(context.job(), routes);
  time_routes(context.job(), routes);
  if (has_orders(context.job())) number_trips(context.job(), routes);
  return routes;
}

std::vector<Route> list_stops(const Context& context, std::span<const Itinerary> itineraries) {
  const std::vector<Steps> no_steps(legs_of(context, itineraries).size());
  return lay_routes(context, itineraries, no_steps, PathDetail::none);
}

std::vector<Route> price_routes(const Context& context, std::span<const Itinerary> itineraries,
                                std::span<const Steps> paths) {
  if (!is_timed(context.job())) {
    return follow_routes(context, itineraries, paths, PathDetail::none, &Tracer::price);
  }
  std::vector<Route> routes = lay_routes(context, itineraries, paths, PathDetail::none);
  for (Route& route : routes) route.stops = {};
  return routes;
}

void require_smoothable(const Job& job, PathDetail detail) {
  if (detail != PathDetail::smooth || !job.map) return;
  const Moves moves = job.moves.value_or(job.map->data().default_moves);
  if (moves == Moves::knight || moves == Moves::diagonal_only) {
    throw InputError(moves == Moves::knight
                         ? "`path=smooth` does not go with `moves=knight`"
                         : "`path=smooth` does not go with `moves=diagonal-only`");
  }
}

void describe_motion(const Job& job, PathDetail detail, Plan& plan) {
  plan.smooth = detail == PathDetail::smooth && job.map;
  if (plan.smooth || has_cost_layers(job)) {
    for (Route& route : plan.routes) route.length = route.length.value_or(0);
  }
  const auto has_yaw = [](const Target& target) { return target.rules->yaw.has_value(); };
  if (std::ranges::none_of(job.targets, has_yaw)) return;
  for (const Target& target : job.targets) plan.yaws.push_back(target.rules->yaw);
}

Route idle_route(const CompiledJob& compiled, PathDetail detail) {
  if (!compiled.map || detail == PathDetail::none) return {};
  const Map& map = *compiled.map;
  if (!compiled.cells.empty()) return {.path = {map.centre_of(compiled.cells.front())}};
  const std::vector<Ground>& ground = map.data().ground;
  const auto floor = static_cast<int>((std::ranges::find(ground, Ground::floor) - ground.begin()) %
                                      std::ssize(ground));
  return {.path = {map.centre_of({floor % map.width(), floor / map.width()})}};
}

}  // namespace gridtour
