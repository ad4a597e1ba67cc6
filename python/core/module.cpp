// Solving, plans, and the module itself.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <sstream>

#include "bindings.hpp"
#include "gil.hpp"
#include "io/report/report.hpp"
#include "job/stops.hpp"
#include "keys.hpp"
#include "run.hpp"
#include "search_monitor.hpp"
#include "state.hpp"

namespace gridtour::python {
namespace {

using Path = std::filesystem::path;

std::vector<Job> jobs_in(const nb::list& shared) {
  std::vector<Job> jobs;
  jobs.reserve(shared.size());
  for (const nb::handle item : shared) jobs.push_back(nb::cast<const SharedJob&>(item).job);
  return jobs;
}

/// A time limit counts from the call in Python, of which `spent` seconds have gone on reading.
Options time_left(const Job& job, double spent) {
  if (!job.options.time_limit) return {};
  return {.time_limit = std::max(0.0, *job.options.time_limit - spent)};
}

nb::tuple solve_one(const SharedJob& shared, double spent, nb::object callback) {
  SearchMonitor monitor(std::move(callback));
  Plan plan = monitor.over_one(time_left(shared.job, spent),
                               [&](const Options& options) { return solve(shared.job, options); });
  return nb::make_tuple(std::move(plan), monitor.raised());
}

nb::tuple solve_together(std::vector<std::string> names, const nb::list& jobs, double spent,
                         nb::object callback) {
  const Groups groups{std::move(names), jobs_in(jobs)};
  SearchMonitor monitor(std::move(callback));
  std::vector<Plan> plans = monitor.over_many(
      groups.jobs.empty() ? Options{} : time_left(groups.jobs.front(), spent), groups.jobs.size(),
      [&](const Options& options) { return solve_groups(groups, options); });
  return nb::make_tuple(std::move(plans), monitor.raised());
}

nb::tuple solve_apart(const nb::list& shared, std::optional<int> threads, nb::object callback) {
  const std::vector<Job> jobs = jobs_in(shared);
  SearchMonitor monitor(std::move(callback));
  std::vector<Outcome> outcomes =
      monitor.over_many({.threads = threads}, jobs.size(),
                        [&](const Options& options) { return solve_many(jobs, options); });
  const auto plan_or_message = [](Outcome& outcome) {
    return outcome.plan ? nb::cast(std::move(*outcome.plan)) : to_message(outcome.error);
  };
  return nb::make_tuple(to_list(outcomes, plan_or_message), monitor.raised());
}

nb::object coordinates_of(const std::optional<Position>& position, bool whole) {
  if (!position) return nb::none();
  if (whole) return nb::make_tuple(static_cast<int>(position->x), static_cast<int>(position->y));
  nb::list coordinates;
  coordinates.append(position->x);
  coordinates.append(position->y);
  for (const double further : position->more) coordinates.append(further);
  return nb::tuple(coordinates);
}

/// The fields that this route's stops have after those that all have.
nb::list further_stop_fields(const Plan& plan, std::size_t route) {
  const std::vector<Stop>& stops = plan.routes.at(route).stops;
  std::vector<std::string_view> fields;
  if (!stops.empty() && stops.front().node >= 0) fields.emplace_back("node");
  if (plan.timed) fields.emplace_back("leaves");
  if (!plan.orders.empty()) fields.insert(fields.end(), {"trip", "order", "tote"});
  if (plan.names_bins) fields.emplace_back("bin");
  if (!plan.yaws.empty()) fields.emplace_back("yaw");
  return to_list(fields, to_text);
}

nb::list stops_of(const Plan& plan, std::size_t route, bool whole) {
  const auto index = [](std::int64_t value) { return value < 0 ? nb::none() : nb::cast(value); };
  const auto turn = [](int value) { return value < 1 ? nb::none() : nb::cast(value); };
  return to_list(plan.routes.at(route).stops, [&](const Stop& stop) {
    const nb::object seconds = plan.timed   ? nb::cast(stop.seconds)
                               : plan.speed ? nb::cast(stop.cost_so_far / *plan.speed)
                                            : nb::none();
    nb::object row =
        nb::make_tuple(name_of(stop.kind), coordinates_of(stop.at, whole), index(stop.target),
                       to_text(stop.name), stop.cost_so_far, stop.load, index(stop.step), seconds);
    if (stop.node >= 0) row += nb::make_tuple(stop.node);
    if (plan.timed) row += nb::make_tuple(stop.leaves);
    if (!plan.orders.empty()) {
      const std::string* const order = order_at(plan, stop);
      row += nb::make_tuple(turn(stop.trip), order ? to_text(*order) : nb::none(), turn(stop.tote));
    }
    if (plan.names_bins) row += nb::make_tuple(stop.bin->empty() ? nb::none() : to_text(*stop.bin));
    if (!plan.yaws.empty()) row += nb::make_tuple(own_yaw_at(plan, stop));
    return row;
  });
}

nb::object seconds_of(const Plan& plan, std::size_t index) {
  const Route& route = plan.routes.at(index);
  if (plan.timed) return nb::cast(route.seconds);
  return plan.speed ? nb::cast(route.cost / *plan.speed) : nb::none();
}

nb::object order_of(const Plan& plan, std::size_t route) {
  std::vector<std::int64_t> order;
  for (const Stop& stop : plan.routes.at(route).stops) {
    if (stop.kind == StopKind::target) order.push_back(stop.target);
  }
  const std::size_t count = order.size();
  return to_array(std::move(order), {count});
}

template <class Number>
nb::object path_as(const std::vector<Point>& path) {
  std::vector<Number> numbers;
  numbers.reserve(2 * path.size());
  for (const Point point : path) {
    numbers.push_back(static_cast<Number>(point.x));
    numbers.push_back(static_cast<Number>(point.y));
  }
  return to_array(std::move(numbers), {path.size(), 2});
}

nb::object path_of(const Plan& plan, std::size_t route, bool whole) {
  const std::vector<Point>& path = plan.routes.at(route).path;
  return whole ? path_as<std::int64_t>(path) : path_as<double>(path);
}

nb::list unserved_of(const Plan& plan) {
  return to_list(plan.unserved, [](const Unserved& entry) {
    return nb::make_tuple(entry.target, to_text(entry.name), name_of(entry.reason),
                          to_message(entry.hint));
  });
}

nb::object baselines_of(const Plan& plan) {
  if (!plan.baselines) return nb::none();
  const auto& [given, nearest, single, first_come] = *plan.baselines;
  if (plan.orders.empty()) return nb::make_tuple(given, nearest);
  return nb::make_tuple(given, nearest, single, first_come);
}

void bind_plan(nb::module_& module) {
  nb::class_<Plan>(module, "Plan")
      .def_prop_ro("status", [](const Plan& plan) { return name_of(plan.status); })
      .def_ro("cost", &Plan::cost)
      .def_ro("lower_bound", &Plan::lower_bound)
      .def_ro("group", &Plan::group)
      .def("route_costs",
           [](const Plan& plan) {
             return to_list(plan.routes, [](const Route& route) { return route.cost; });
           })
      .def("seconds", seconds_of)
      .def("length",
           [](const Plan& plan, std::size_t route) { return plan.routes.at(route).length; })
      .def("further_stop_fields", further_stop_fields)
      .def("stops", stops_of)
      .def("order", order_of)
      .def("path", path_of)
      .def("unserved", unserved_of)
      .def("baselines", baselines_of)
      .def("warnings", [](const Plan& plan) { return to_list(plan.warnings, to_message); })
      .def("to_json", [](const Plan& plan) { return to_text(to_json(plan)); })
      .def("__getstate__", [](const Plan& plan) { return to_bytes(state_of(plan)); })
      .def("__setstate__", [](Plan* place, const nb::bytes& state) {
        new (place) Plan(from_state<Plan>(view_of(state)));
      });
}

template <auto kWrite>
nb::object written(const nb::list& shared, const std::vector<Plan>& plans) {
  const std::vector<Job> jobs = jobs_in(shared);
  std::ostringstream out;
  without_gil([&] { kWrite(out, jobs, plans); });
  return to_text(out.view());
}

template <void (*kSave)(const Path&, std::span<const Job>, std::span<const Plan>)>
void saved(const Path& path, const nb::list& shared, const std::vector<Plan>& plans) {
  const std::vector<Job> jobs = jobs_in(shared);
  without_gil([&] { kSave(path, jobs, plans); });
}

void write_python_report(std::ostream& out, std::span<const Job> jobs,
                         std::span<const Plan> plans) {
  io::write_spelled_report(out, jobs, plans, as_keyword);
}

void bind_output(nb::module_& module) {
  module.def("report", written<write_python_report>);
  module.def("stop_list", written<write_stop_list>);
  module.def("picture", written<write_picture>);
  module.def("replay", written<write_replay>);
  module.def("pick_sheets", written<write_pick_sheets>);
  module.def("heat_map", written<write_heat_map>);
  module.def("save", saved<save>);
  module.def("save_pick_sheets", saved<save_pick_sheets>);
  module.def("save_heat_map", saved<save_heat_map>);
  module.def("puzzle_answer", [](const std::string& name, const Plan& plan) {
    return puzzle_answer(from_name<Puzzle>(name), plan);
  });
}

nb::tuple fields_of(const Verdict& verdict) {
  const std::string group = verdict.group && !verdict.valid ? *verdict.group + ": " : "";
  return nb::make_tuple(verdict.valid, verdict.cost,
                        to_text(group + respelled(verdict.fault, as_keyword)),
                        to_message(verdict.unverified));
}

nb::tuple check_one(const SharedJob& shared, const Plan& plan) {
  return fields_of(without_gil([&] { return check(shared.job, plan); }));
}

nb::list check_each_group(const SharedJob& shared, const std::vector<Plan>& plans) {
  return to_list(without_gil([&] { return check_groups(split_groups(shared.job), plans); }),
                 fields_of);
}

int run_command(const nb::list& arguments) {
  std::vector<const char*> words;
  for (const nb::handle word : arguments) words.push_back(nb::cast<nb::bytes>(word).c_str());
  return cli::run(static_cast<int>(words.size()), words.data());
}

void raise_input_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    const nb::object type = nb::module_::import_("gridtour._errors").attr("InputError");
    PyErr_SetObject(type.ptr(), to_message(error.what()).ptr());
  }
}

void bind(nb::module_& module) {
  nb::set_leak_warnings(false);  // A map that outlives the interpreter is no fault of the user's.
  nb::register_exception_translator(raise_input_error);
  bind_input(module);
  bind_plan(module);
  bind_output(module);
  const auto callback = nb::arg("callback").none();
  module.def("solve", solve_one, nb::arg("job"), nb::arg("spent"), callback);
  module.def("solve_groups", solve_together, nb::arg("names"), nb::arg("jobs"), nb::arg("spent"),
             callback);
  module.def("solve_many", solve_apart, nb::arg("jobs"), nb::arg("threads").none(), callback);
  module.def("read_plans", read_plans);
  module.def("plans_from", [](const nb::bytes& json) { return plans_from(view_of(json), "plan"); });
  module.def("check", check_one);
  module.def("check_groups", check_each_group);
  module.def("key_rows", key_rows);
  module.def("run", run_command);
  module.def("version", version);
}

}  // namespace
}  // namespace gridtour::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares the parameter.
NB_MODULE(_core, module) { gridtour::python::bind(module); }
