#include "io/draw/plan_data.hpp"

#include <gridtour/read.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "io/draw/tick_data.hpp"
#include "io/draw/words.hpp"
#include "io/report/figures.hpp"
#include "io/text/wording.hpp"
#include "job/precedence.hpp"
#include "job/stops.hpp"

namespace gridtour::draw {
namespace {

/// As the report has it. On a map it is empty, since the page can tell it from the cell.
std::string position_off_map(const Job& job, const Stop& stop) {
  if (stop.node >= 0) return fmt::format("node {}", job.first_node + stop.node);
  if (job.map || !stop.at) return "";
  std::string text = io::exact_amount(stop.at->x) + ", " + io::exact_amount(stop.at->y);
  for (const double further : stop.at->more) text += ", " + io::exact_amount(further);
  return text;
}

std::string_view length_unit(const Job& job, const Axes& axes) {
  if (axes.swapped) return "degree";
  if (!unit_of_length(job).empty()) return "m";
  return job.map ? "cell" : "unit";
}

class PlanDataWriter {
 public:
  PlanDataWriter(PageJson& json, const Job& job, const Plan& plan, const Box& known)
      : json_(json), job_(job), plan_(plan), scene_(lay_out(job, plan, known)), stays_(job) {}

  void write() {
    const Box& box = scene_.box;
    json_.add(R"({{"box":[{},{},{},{}])", box.low.x, box.low.y, box.width(), box.height());
    json_.add(R"(,"carries":{},"speed":{},"timed":{},"clockTimes":{},"unit":"{}")", plan_.carries,
              plan_.speed.value_or(0), plan_.timed, plan_.clock_times, unit_of(job_));
    json_.key("headline").text(headline(job_, plan_));
    json_.key("details").text(details(job_, plan_));
    json_.key("verdict").text(why_no_plan(job_, plan_));
    json_.key("warnings").list_of(plan_.warnings, [&](const std::string& warning) {
      json_.text(plain_message(warning));
    });
    write_axes();
    write_places();
    write_left_out(false);
    write_left_out(true);
    json_.add("{}", plan_tick_data(stays_));
    json_.key("routes").list(plan_.routes.size(), [&](std::size_t agent) { write_route(agent); });
    json_.add("}}");
  }

 private:
  void write_axes() {
    const std::optional<Axes> axes = axes_of(job_, scene_);
    if (!axes) return;
    json_.add(R"(,"axes":{{"origin":[{},{}],"step":[{},{}],"swapped":{},"inMetres":{})",
              axes->origin.x, axes->origin.y, axes->step.x, axes->step.y, axes->swapped,
              job_.map && job_.map->data().frame);
    const double size = axes->swapped ? 1 : job_.cell_size.value_or(1);
    json_.add(R"(,"length":{},"lengthUnit":"{}"}})", axes->step.x * size, length_unit(job_, *axes));
  }

  void write_places() {
    json_.key("facilities").list_of(scene_.facilities, [&](const Facility& facility) {
      json_.add("[");
      json_.coordinates(facility.at);
      json_.add(R"(,"{}",)", name_of(facility.kind));
      json_.text(facility.name);
      json_.add("]");
    });
    json_.key("unrouted").list_of(scene_.unrouted, [&](const UnroutedTarget& target) {
      constexpr std::array kKinds{"waiting", "unserved", "skipped"};
      json_.add("[");
      json_.coordinates(target.at);
      json_.add(R"(,"{}",{},)", kKinds.at(static_cast<std::size_t>(target.kind)), target.target);
      json_.text(target_label(target.target, name_of_target(job_.targets[target.target])));
      json_.add("]");
    });
    json_.key("headings").list_of(scene_.headings, [&](const Heading& heading) {
      json_.add("[");
      json_.coordinates(heading.at);
      json_.add(",{:.3f}]", heading.angle);
    });
  }

  void write_left_out(bool skipped) {
    std::vector<const Unserved*> entries;
    for (const Unserved& entry : plan_.unserved) {
      if ((entry.reason == Reason::skipped) == skipped) entries.push_back(&entry);
    }
    json_.key(skipped ? "skipped" : "unserved").list_of(entries, [&](const Unserved* entry) {
      json_.add("[{},", entry->target);
      json_.text(skipped ? target_label(entry->target, entry->name) : unserved_label(*entry));
      json_.add(",");
      json_.text(plain_message(entry->hint));
      json_.add("]");
    });
  }

  void write_route(std::size_t agent) {
    const Route& route = plan_.routes[agent];
    const Track& track = scene_.tracks[agent];
    json_.add(R"({{"cost":{})", route.cost);
    json_.key("line").list_of(track.line, [&](Point point) { json_.coordinates(point); });
    json_.key("jumps").list_of(
        track.jumps, [&](const Jump& jump) { json_.add("[{},{}]", jump.vertex, jump.cost); });
    json_.key("stops").list(route.stops.size(),
                            [&](std::size_t k) { write_stop(route.stops[k], track.marks[k]); });
    if (plan_.timed) write_timetable(agent, route);
    json_.add("{}}}", route_tick_data(stays_, agent, route));
  }

  void write_stop(const Stop& stop, const Mark& mark) {
    json_.add(R"(["{}",{},{},{},)", name_of(stop.kind), mark.vertex, stop.cost_so_far, stop.load);
    json_.text(names_a_target(stop) ? target_label(stop.target, stop.name) : stop.name);
    const std::string notes = rule_notes(job_, stays_, plan_, stop);
    const std::string position = position_off_map(job_, stop);
    if (!notes.empty() || !position.empty() || mark.aim || mark.pickup != kNone) {
      json_.add(R"(,{{"notes":)");
      json_.text(notes);
      if (!position.empty()) json_.key("position").text(position);
      if (mark.aim) json_.add(R"(,"aim":[{},{}])", mark.aim->x, mark.aim->y);
      if (mark.pickup != kNone) json_.add(R"(,"pickup":{})", mark.pickup);
      json_.add("}}");
    }
    json_.add("]");
  }

  void write_timetable(std::size_t agent, const Route& route) {
    const Span at_work = stays_.at_work(agent, route);
    json_.add(R"(,"timetable":{{"begins":{},"ends":{})", at_work.from, at_work.to);
    json_.key("stays").list_of(route.stops, [&](const Stop& stop) {
      const Span wait = stays_.wait(stop);
      json_.add("[{},{},{},{}]", stop.seconds, wait.from, wait.to, stop.leaves);
    });
    json_.add("}}");
  }

  PageJson& json_;
  const Job& job_;
  const Plan& plan_;
  Scene scene_;
  Stays stays_;
};

}  // namespace

void write_plan_data(PageJson& json, const Job& job, const Plan& plan, const Box& known) {
  PlanDataWriter(json, job, plan, known).write();
}

}  // namespace gridtour::draw
