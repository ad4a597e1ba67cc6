// A route's stops as the file that Nav2's RViz panel loads. It reads `pose` and `orientation` under
// each key of `waypoints`, in the file's order, and passes over a `name`.
#include "io/report/waypoint_writer.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>
#include <gridtour/write.hpp>

#include <cmath>
#include <string>

#include "io/report/heading.hpp"
#include "io/text/output.hpp"

namespace gridtour::io {
namespace {

/// With no exponent, which not every YAML reader takes for a number.
std::string yaml_decimal(double value) {
  std::string text = fmt::format("{:.9f}", value);
  text.erase(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
  return text == "-0.0" ? "0.0" : text;
}

void write_waypoint(std::ostream& out, int number, const std::string& name, Point at, double yaw) {
  out << fmt::format("  waypoint{}:\n", number);
  if (!name.empty()) {
    YAML::Emitter quoted;
    quoted << YAML::DoubleQuoted << name;
    out << "    name: " << quoted.c_str() << '\n';
  }
  out << fmt::format("    pose: [{}, {}, 0.0]\n    orientation: [{}, 0.0, 0.0, {}]\n",
                     yaml_decimal(at.x), yaml_decimal(at.y), yaml_decimal(std::cos(yaw / 2)),
                     yaml_decimal(std::sin(yaw / 2)));
}

}  // namespace

void require_one_robot(const Job& job, std::size_t groups) {
  if (job.matrix) refuse("waypoints need positions, and a matrix has none");
  if (groups > 1 || job.group_by || job.agents.size() > 1) {
    refuse(
        "a waypoint file holds one route; with several agents or groups, write a .csv stop list");
  }
}

}  // namespace gridtour::io

namespace gridtour {

void write_waypoints(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  io::require_job_for_each(jobs.size(), plans.size());
  int count = 0;
  for (std::size_t group = 0; group < plans.size(); ++group) {
    const Job& job = jobs[group];
    io::require_one_robot(job, plans.size());
    if (plans[group].routes.empty()) continue;
    const Route& route = plans[group].routes.front();
    std::optional<Point> last;
    double yaw = 0;
    for (const Stop& stop : route.stops) {
      if (!stop.at) continue;
      const Point at{stop.at->x, stop.at->y};
      // With no path, the robot faces away from the stop before.
      if (last && *last != at) yaw = std::atan2(at.y - last->y, at.x - last->x);
      yaw =
          io::yaw_at(plans[group], route, stop, job.map ? job.map->resolution() : 1).value_or(yaw);
      last = at;
      if (stop.kind == StopKind::start) continue;
      if (count == 0) out << "waypoints:\n";
      io::write_waypoint(out, count++, stop.name, at, yaw);
    }
  }
  if (count == 0) out << "waypoints: {}\n";
}

}  // namespace gridtour
