// Jobs with rules, and true plans for them that are built by hand. All is on the line y = 0.
#pragma once

#include <gridtour/gridtour.hpp>

namespace gridtour {

struct RuledPlan {
  Job job;
  Plan plan;
};

inline Stop ruled_stop(StopKind kind, int target, double x, double cost, double load,
                       double arrives, double leaves) {
  return {.kind = kind,
          .target = target,
          .at = Position(x, 0),
          .cost_so_far = cost,
          .load = load,
          .seconds = arrives,
          .leaves = leaves};
}

/// Waits for a load at 2, serves 4, and delivers at 8. There is a wall at 9, and floor beyond it.
inline RuledPlan timed_pair() {
  const Job job{.map = Map::from_walls(11, 1, {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0}),
                .start = Position(0, 0),
                .targets = {{.at = {2, 0},
                             .load = 2,
                             .rules = TargetRules{.earliest = 110, .to = Delivery{.at = {8, 0}}}},
                            {.at = {4, 0}, .name = "Tape"}},
                .speed = 2,
                .service = 3,
                .shift = Shift{100}};
  Route route{.cost = 8,
              .stops = {ruled_stop(StopKind::start, -1, 0, 0, 0, 100, 100),
                        ruled_stop(StopKind::target, 0, 2, 2, 2, 101, 113),
                        ruled_stop(StopKind::target, 1, 4, 4, 2, 114, 117),
                        ruled_stop(StopKind::delivery, 0, 8, 8, 0, 119, 122)},
              .seconds = 22};
  for (int x = 0; x <= 8; ++x) route.path.push_back({static_cast<double>(x), 0});
  for (Stop& stop : route.stops) stop.step = static_cast<int>(stop.cost_so_far);
  return {job,
          {.status = Status::feasible,
           .cost = 8,
           .routes = {route},
           .speed = 2,
           .carries = true,
           .timed = true}};
}

/// Takes the orders A and B to the depot at 0, and waits there for the release of C.
inline RuledPlan two_trips() {
  const Job job{.targets = {{.at = {1, 0}, .rules = TargetRules{.order = "A"}},
                            {.at = {2, 0}, .rules = TargetRules{.order = "B"}},
                            {.at = {4, 0}, .rules = TargetRules{.order = "C", .release = 20}}},
                .depots = {Position(0, 0)},
                .depot_time = 5};
  Route route{.cost = 12,
              .stops = {ruled_stop(StopKind::start, -1, 0, 0, 0, 0, 0),
                        ruled_stop(StopKind::target, 0, 1, 1, 1, 1, 1),
                        ruled_stop(StopKind::target, 1, 2, 2, 2, 2, 2),
                        ruled_stop(StopKind::depot, -1, 0, 4, 0, 4, 20),
                        ruled_stop(StopKind::target, 2, 4, 8, 1, 24, 24),
                        ruled_stop(StopKind::depot, -1, 0, 12, 0, 28, 33)},
              .seconds = 33};
  for (int k = 0; k < std::ssize(route.stops); ++k) route.stops[k].trip = k < 4 ? 1 : 2;
  route.stops[1].tote = route.stops[4].tote = 1;
  route.stops[2].tote = 2;
  return {job,
          {.status = Status::feasible,
           .cost = 12,
           .routes = {route},
           .carries = true,
           .timed = true,
           .orders = {"A", "B", "C"}}};
}

/// Two agents serve a target each. A third is idle, and its shift begins at 50.
inline RuledPlan two_agents() {
  const Job job{.start = Position(0, 0),
                .targets = {{.at = {3, 0}}, {.at = {-4, 0}}},
                .agents = {{}, {}, {.shift = Shift{50}}}};
  const Stop start = ruled_stop(StopKind::start, -1, 0, 0, 0, 0, 0);
  return {job,
          {.status = Status::feasible,
           .cost = 7,
           .routes = {{.cost = 3,
                       .stops = {start, ruled_stop(StopKind::target, 0, 3, 3, 0, 3, 3)},
                       .seconds = 3},
                      {.cost = 4,
                       .stops = {start, ruled_stop(StopKind::target, 1, -4, 4, 0, 4, 4)},
                       .seconds = 4},
                      {.stops = {ruled_stop(StopKind::start, -1, 0, 0, 0, 50, 50)}}},
           .timed = true}};
}

}  // namespace gridtour
