#include "io/draw/scene.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "io/draw/links.hpp"
#include "io/draw/words.hpp"
#include "io/text/pauses.hpp"
#include "job/bins.hpp"
#include "job/precedence.hpp"
#include "job/status.hpp"
#include "job/stops.hpp"

namespace gridtour::draw {
namespace {

constexpr double kFittedSide = 1000;

/// Where a position lies in the scene, before fitting. Points have y up, and north up.
Point project(const Job& job, Point point) {
  if (!job.map) {
    if (job.y_down) return point;
    return job.metric == Metric::geographic ? Point{point.y, -point.x} : Point{point.x, -point.y};
  }
  const std::optional<Frame>& frame = job.map->data().frame;
  if (!frame) return {point.x + 0.5, point.y + 0.5};
  // Whole cells keep straight runs exactly straight.
  return {std::floor((point.x - frame->origin.x) / frame->resolution) + 0.5,
          job.map->height() - std::floor((point.y - frame->origin.y) / frame->resolution) - 0.5};
}

Point project(const Job& job, const Position& at) { return project(job, Point{at.x, at.y}); }

/// Everywhere that a Target or a Delivery is, as opposed to where it is served from. Of its bins,
/// only the `chosen` one counts, if there is one.
template <class Call>
std::vector<Point> spots_of(const Job& job, const Call& target, std::string_view chosen = {}) {
  std::vector<Point> spots;
  const CallPlaces places = places_of(job, target);
  for (const Position& at : places.positions) spots.push_back(project(job, at));
  for (const NamedBin& bin : places.bins) {
    if (!chosen.empty() && bin.called != chosen) continue;
    for (const Position& at : bin.positions) spots.push_back(project(job, at));
    if (bin.drawn == nullptr) continue;
    for (const Cell cell : bin.drawn->cells) spots.push_back({cell.x + 0.5, cell.y + 0.5});
  }
  return spots;
}

const Target* find_target(const Job& job, int index) {
  return index >= 0 && index < std::ssize(job.targets) ? &job.targets[index] : nullptr;
}

template <class Call>
std::optional<Point> aim_at(const Job& job, const Call& call, const Stop& stop, Point stand) {
  if (!job.beside && places_of(job, call).bins.empty()) return {};
  const std::vector<Point> spots = spots_of(job, call, chosen_location(job, stop));
  if (std::find(spots.begin(), spots.end(), stand) != spots.end()) return {};
  for (const Point spot : spots) {
    if (std::abs(spot.x - stand.x) + std::abs(spot.y - stand.y) == 1) return spot;
  }
  return {};
}

std::optional<Point> aim_of(const Job& job, const Stop& stop, Point stand) {
  const Target* target = target_at(job, stop);
  if (!job.map || target == nullptr) return {};
  if (stop.kind == StopKind::target) return aim_at(job, *target, stop, stand);
  return target->rules->to ? aim_at(job, *target->rules->to, stop, stand) : std::nullopt;
}

void find_pickups(const Route& route, Track& track) {
  std::map<int, std::size_t> deliveries;  // Of those still to be picked up, going backwards.
  for (std::size_t k = route.stops.size(); k-- > 0;) {
    const Stop& stop = route.stops[k];
    if (stop.kind == StopKind::delivery) deliveries[stop.target] = k;
    if (stop.kind != StopKind::target) continue;
    if (const auto found = deliveries.extract(stop.target))
      track.marks[found.mapped()].pickup = static_cast<int>(k);
  }
}

/// A bare matrix has no positions: its stops go round a circle, with the depot in the middle.
class Circle {
 public:
  Circle(const Job& job, const Plan& plan)
      : has_depot_(plan.carries && !job.depots.empty()),
        returns_(job.end.kind != End::Kind::place) {
    for (const Route& route : plan.routes) {
      for (const Stop& stop : route.stops) places_ += takes_a_place(stop) ? 1 : 0;
    }
  }

  Point place(const Stop& stop, const Track& track) {
    if (!takes_a_place(stop))
      return has_depot_ || track.line.empty() ? Point{} : track.line.front();
    const double angle = 2 * std::numbers::pi * taken_++ / places_;
    return {std::sin(angle), -std::cos(angle)};
  }

 private:
  [[nodiscard]] bool takes_a_place(const Stop& stop) const {
    if (stop.kind == StopKind::end) return !returns_;
    return names_a_target(stop) || !has_depot_;
  }

  bool has_depot_;
  bool returns_;
  int places_ = 0;
  int taken_ = 0;
};

/// Adds a point to a line, in place of a last vertex that is no stop and no corner.
void extend(Track& track, Point next) {
  std::vector<Point>& line = track.line;
  const bool ends_at_stop = !track.marks.empty() && track.marks.back().vertex + 1 == line.size();
  const bool has_landed = !track.jumps.empty() && track.jumps.back().vertex + 1 == line.size();
  if (line.size() >= 2 && !ends_at_stop && !has_landed) {
    const Point a = line[line.size() - 2];
    const Point b = line.back();
    const bool in_line = (b.x - a.x) * (next.y - b.y) == (b.y - a.y) * (next.x - b.x);
    const bool onward = (b.x - a.x) * (next.x - b.x) + (b.y - a.y) * (next.y - b.y) > 0;
    if (in_line && onward) line.pop_back();
  }
  line.push_back(next);
}

Track track_of(const Job& job, const Route& route, const LinkSteps& links, Circle& circle) {
  Track track;
  track.marks.reserve(route.stops.size());
  std::int64_t step = 0;
  const auto follow_path_to = [&](std::int64_t last) {
    for (; step <= last && step < std::ssize(route.path); ++step) {
      const Point next = project(job, route.path[step]);
      if (const auto cost =
              step > 0 ? links.cost(route.path[step - 1], route.path[step]) : std::nullopt) {
        track.jumps.push_back({track.line.size(), *cost});
        track.line.push_back(next);
      } else if (step == 0 || route.path[step] != route.path[step - 1]) {
        extend(track, next);
      }
    }
  };
  for (const Stop& stop : route.stops) {
    follow_path_to(stop.step);
    if (route.path.empty() || track.line.empty()) {
      track.line.push_back(stop.at ? project(job, *stop.at) : circle.place(stop, track));
    }
    track.marks.push_back(
        {track.line.size() - 1, track.trips, aim_of(job, stop, track.line.back())});
    if (stop.kind == StopKind::depot) ++track.trips;
  }
  follow_path_to(std::ssize(route.path));
  const bool has_closing_leg =
      route.path.empty() && !route.stops.empty() && route.cost > route.stops.back().cost_so_far;
  if (has_closing_leg) track.line.push_back(track.line.front());
  find_pickups(route, track);
  return track;
}

/// For the route whose track was added last.
void add_headings(const Job& job, const Plan& plan, const Route& route, Scene& scene) {
  const bool y_is_up = job.map ? job.map->data().frame.has_value() : !job.y_down;
  const Track& track = scene.tracks.back();
  for (std::size_t k = 0; k < route.stops.size(); ++k) {
    if (const std::optional<double> yaw = own_yaw_at(plan, route.stops[k])) {
      scene.headings.push_back({track.line[track.marks[k].vertex], y_is_up ? -*yaw : *yaw});
    }
  }
}

void mark_waits(const Job& job, const Plan& plan, Scene& scene) {
  const Stays stays(job);
  for (std::size_t agent = 0; agent < plan.routes.size(); ++agent) {
    const Route& route = plan.routes[agent];
    for (const Pause& pause : pauses_of(stays, route)) {
      if (pause.is_work) continue;
      scene.tracks[agent].waits.push_back(
          {project(job, route.path[pause.from]), pause.from, pause.ticks()});
    }
  }
}

std::vector<UnroutedTarget> unrouted_of(const Job& job, const Plan& plan) {
  using Kind = UnroutedTarget::Kind;
  std::vector<UnroutedTarget> unrouted;
  const auto add = [&](int target, const std::string& label, Kind kind) {
    const std::vector<Point> spots = spots_of(job, job.targets[target]);
    if (!spots.empty()) unrouted.push_back({spots.front(), label, kind, target});
  };
  if (is_unplanned(plan)) {
    for (int target = 0; target < std::ssize(job.targets); ++target) add(target, "", Kind::waiting);
  }
  for (const Unserved& unserved : plan.unserved) {
    const Target* target = find_target(job, unserved.target);
    if (target == nullptr) continue;
    if (unserved.reason != Reason::skipped) {
      add(unserved.target, unserved_label(unserved), Kind::unserved);
    } else if (!is_unplanned(plan)) {
      const double prize = prize_of(job, *target).value_or(0);
      add(unserved.target, unserved_label(unserved) + ", prize " + figure(prize), Kind::skipped);
    }
  }
  if (job.map) {
    std::erase_if(unrouted, [&](const UnroutedTarget& target) {
      const auto [x, y] = target.at;
      return !(x > 0 && y > 0 && x < job.map->width() && y < job.map->height());
    });
  }
  return unrouted;
}

std::vector<Facility> facilities_of(const Job& job, const Plan& plan) {
  std::vector<Facility> facilities;
  const auto add = [&](StopKind kind, const Place& place) {
    if (const auto* at = std::get_if<Position>(&place)) {
      facilities.push_back({kind, project(job, *at)});
      return;
    }
    const auto& name = std::get<std::string>(place);
    const std::optional<NamedBin> bin = bin_named(job, name);
    if (bin && bin->drawn == nullptr) {
      facilities.push_back({kind, project(job, bin->positions.front()), name});
    } else if (bin && !bin->drawn->stands.empty()) {
      facilities.push_back(
          {kind, project(job, job.map->centre_of(bin->drawn->stands.front())), name});
    }
  };
  for (const Place& depot : job.depots) add(StopKind::depot, depot);
  if (!plan.routes.empty()) return facilities;
  for (const Agent& agent : job.agents) {
    const End& end = agent.end ? *agent.end : job.end;
    if (end.kind == End::Kind::place) add(StopKind::end, end.place);
    if (const auto& start = agent.start ? agent.start : job.start) add(StopKind::start, *start);
  }
  return facilities;
}

template <class Visit>
void for_each_point(Scene& scene, const Visit& visit) {
  for (Track& track : scene.tracks) {
    for (Point& point : track.line) visit(point);
  }
  for (Facility& facility : scene.facilities) visit(facility.at);
  for (Heading& heading : scene.headings) visit(heading.at);
  for (UnroutedTarget& target : scene.unrouted) visit(target.at);
}

void fit_points(Scene& scene) {
  Box box;
  for_each_point(scene, [&](Point point) { box.include(point); });
  const double side = std::max(box.width(), box.height());
  scene.fitted_corner = box.low;
  scene.fitted_unit = side > 0 ? side / kFittedSide : 0;
  for_each_point(scene, [&](Point& point) {
    point = side > 0 ? Point{(point.x - box.low.x) / side * kFittedSide,
                             (point.y - box.low.y) / side * kFittedSide}
                     : Point{};
  });
}

}  // namespace

void Box::include(Point point) {
  low = {std::min(low.x, point.x), std::min(low.y, point.y)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y)};
}

Scene lay_out(const Job& job, const Plan& plan, const Box& known) {
  Scene scene;
  Circle circle(job, plan);
  const LinkSteps links(job, plan.smooth);
  for (const Route& route : plan.routes) {
    scene.tracks.push_back(track_of(job, route, links, circle));
    if (!plan.yaws.empty() && !job.matrix) add_headings(job, plan, route, scene);
  }
  if (job.avoid) mark_waits(job, plan, scene);
  if (!job.matrix) {
    scene.facilities = facilities_of(job, plan);
    scene.unrouted = unrouted_of(job, plan);
  }
  if (!job.map) fit_points(scene);

  scene.box = known;
  const double reach = job.map ? 0.5 : kFittedSide / 50;
  for_each_point(scene, [&](Point point) {
    scene.box.include({point.x - reach, point.y - reach});
    scene.box.include({point.x + reach, point.y + reach});
  });
  if (scene.box.empty()) scene.box = {{0, 0}, {kFittedSide, reach}};
  return scene;
}

std::optional<Axes> axes_of(const Job& job, const Scene& scene) {
  if (job.map) {
    const std::optional<Frame>& frame = job.map->data().frame;
    if (!frame) return Axes{{-0.5, -0.5}, {1, 1}};
    const double side = frame->resolution;
    return Axes{{frame->origin.x, frame->origin.y + side * job.map->height()}, {side, -side}};
  }
  const double unit = scene.fitted_unit;
  if (job.matrix || unit == 0) return std::nullopt;
  const Point corner = scene.fitted_corner;
  if (job.y_down) return Axes{corner, {unit, unit}};
  return Axes{{corner.x, -corner.y}, {unit, -unit}, job.metric == Metric::geographic};
}

}  // namespace gridtour::draw
