// The stop list: one CSV row a stop.
#include <fmt/ranges.h>
#include <gridtour/write.hpp>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/text/numbers.hpp"
#include "io/text/output.hpp"
#include "job/stops.hpp"
#include "job/times.hpp"

namespace gridtour::io {
namespace {

bool is_all_ascii(std::span<const Job> jobs, std::span<const Plan> plans) {
  const auto plain_column = [](const Column& column) {
    return is_ascii(column.header) && std::ranges::all_of(column.values, is_ascii);
  };
  const auto plain_route = [](const Route& route) {
    return std::ranges::all_of(route.stops, is_ascii, &Stop::name);
  };
  const auto plain_job = [&](const Job& job) {
    return std::ranges::all_of(job.columns, plain_column);
  };
  const auto plain_plan = [&](const Plan& plan) {
    const auto plain_order = [](const auto& order) { return !order || is_ascii(*order); };
    return is_ascii(plan.group.value_or("")) && std::ranges::all_of(plan.orders, plain_order) &&
           std::ranges::all_of(plan.routes, plain_route);
  };
  return std::ranges::all_of(jobs, plain_job) && std::ranges::all_of(plans, plain_plan);
}

bool has_heights(const Plan& plan) {
  return std::ranges::any_of(plan.routes, [](const Route& route) {
    return std::ranges::any_of(route.stops,
                               [](const Stop& stop) { return stop.at && !stop.at->more.empty(); });
  });
}

/// With no depot, the column `load` is empty, and a table's own loads would be lost.
bool echoes_loads(const Job& job) {
  return job.depots.empty() && std::ranges::any_of(job.targets, &Target::echo_load);
}

std::optional<double> echoed_load(const Job& job, const Stop& stop) {
  if (stop.target < 0 || stop.target >= std::ssize(job.targets)) return std::nullopt;
  const Target& target = job.targets[stop.target];
  return target.echo_load ? std::optional(target.load) : std::nullopt;
}

/// Whether a spreadsheet would work the text out. A negative number is only itself.
bool is_formula(std::string_view text) {
  if (!text.starts_with('-')) return std::string_view("=+@\t\r").find(text[0]) != text.npos;
  const std::optional<double> number = to_number(with_decimal_point(text));
  return !number || !std::isfinite(*number);
}

/// The heading on arrival. Where the agent has not moved yet, it is the heading on leaving.
std::optional<double> yaw_at(const Stop& stop, const std::vector<Point>& path, double side) {
  if (stop.step < 0 || stop.step >= std::ssize(path) || path.size() < 2) return std::nullopt;
  const std::size_t step = std::max<std::int64_t>(stop.step, 1);
  // Counted in cells, the step is free of the noise in differences of decimal positions.
  const auto cells = [&](double metres) { return static_cast<double>(std::lround(metres / side)); };
  return std::atan2(cells(path[step].y - path[step - 1].y), cells(path[step].x - path[step - 1].x));
}

class StopListWriter {
 public:
  StopListWriter(std::ostream& stream, std::span<const Job> jobs, std::span<const Plan> plans)
      : out_(stream),
        jobs_(jobs),
        plans_(plans),
        z_(std::ranges::any_of(plans, has_heights)),
        seconds_(
            std::ranges::any_of(plans, [](const Plan& plan) { return plan.speed || plan.timed; })),
        yaw_(!jobs.empty() && jobs[0].map && jobs[0].map->data().frame),
        input_load_(std::ranges::any_of(jobs, echoes_loads)),
        node_(!jobs.empty() && jobs[0].matrix && jobs[0].names_nodes),
        leaves_(std::ranges::any_of(plans, &Plan::timed)),
        clock_(leaves_ && std::ranges::any_of(plans, &Plan::clock_times)),
        orders_(std::ranges::any_of(plans, [](const Plan& plan) { return !plan.orders.empty(); })) {
  }

  void write() {
    // Without a byte-order mark, Excel takes UTF-8 for the local code page.
    if (!is_all_ascii(jobs_, plans_)) out_.text(kByteOrderMark);
    write_header();
    for (std::size_t group = 0; group < plans_.size(); ++group) {
      const Plan& plan = plans_[group];
      for (std::size_t agent = 0; agent < plan.routes.size(); ++agent) {
        write_route(jobs_[group], plan, agent);
      }
    }
    out_.flush();
  }

 private:
  /// Ours that follow the carried columns.
  [[nodiscard]] std::vector<std::string> last_headers() const {
    std::vector<std::string> headers;
    if (node_) headers.emplace_back("node");
    if (leaves_) headers.emplace_back("leaves");
    if (clock_) headers.insert(headers.end(), {"arrival_time", "departure_time"});
    if (orders_) headers.insert(headers.end(), {"trip", "order", "tote"});
    return headers;
  }

  void write_header() {
    std::vector<std::string> ours{"group", "agent", "stop", "kind", "target",
                                  "name",  "x",     "y",    "load", "cost_so_far"};
    if (z_) ours.emplace_back("z");
    if (seconds_) ours.emplace_back("seconds");
    if (yaw_) ours.emplace_back("yaw");
    out_.text(fmt::format("{}", fmt::join(ours, ",")));
    const std::vector<std::string> last = last_headers();
    ours.insert(ours.end(), last.begin(), last.end());
    std::string input_load = "input_load";
    const auto write_carried = [&](bool keys) {
      if (jobs_.empty()) return;
      for (const Column& column : jobs_[0].columns) {
        if (column.is_key != keys) continue;
        const bool taken = std::ranges::find(ours, folded(column.header)) != ours.end();
        const std::string header = taken ? "input_" + column.header : column.header;
        if (folded(header) == input_load) input_load.insert(0, "input_");
        out_.text(",");
        write_text(header);
      }
    };
    write_carried(false);
    if (input_load_) out_.text(",").text(input_load);
    for (const std::string& header : last) out_.text(",").text(header);
    write_carried(true);
    out_.text("\n");
  }

  void write_route(const Job& job, const Plan& plan, std::size_t agent) {
    const Route& route = plan.routes[agent];
    std::int64_t number = 0;
    for (const Stop& stop : route.stops) {
      if (plan.group) write_text(*plan.group);
      out_.text(",").whole(static_cast<std::int64_t>(agent)).text(",").whole(number++);
      write_stop(stop, plan);
      if (yaw_) write_number(yaw_at(stop, route.path, jobs_[0].map->resolution()));
      write_carried_cells(job, stop, false);
      if (input_load_) write_number(echoed_load(job, stop));
      if (node_) write_number(stop.node < 0 ? std::nullopt : std::optional<double>(stop.node));
      if (leaves_) write_times(stop, plan);
      if (orders_) write_order(stop, plan);
      write_carried_cells(job, stop, true);
      out_.text("\n");
    }
  }

  void write_carried_cells(const Job& job, const Stop& stop, bool keys) {
    for (const Column& column : job.columns) {
      if (column.is_key != keys) continue;
      out_.text(",");
      if (stop.target >= 0 && stop.target < std::ssize(column.values)) {
        write_text(column.values[stop.target]);
      }
    }
  }

  void write_stop(const Stop& stop, const Plan& plan) {
    constexpr std::optional<double> kEmpty;
    out_.text(",").text(name_of(stop.kind)).text(",");
    if (names_a_target(stop)) out_.whole(stop.target);
    out_.text(",");
    write_text(stop.name);
    write_number(stop.at ? stop.at->x : kEmpty);
    write_number(stop.at ? stop.at->y : kEmpty);
    write_number(plan.carries ? stop.load : kEmpty);
    write_sum(stop.cost_so_far);
    if (z_) write_number(stop.at && !stop.at->more.empty() ? stop.at->more[0] : kEmpty);
    if (plan.timed) {
      write_sum(stop.seconds);
    } else if (seconds_) {
      write_sum(plan.speed ? stop.cost_so_far / *plan.speed : kEmpty);
    }
  }

  void write_times(const Stop& stop, const Plan& plan) {
    write_sum(plan.timed ? std::optional(stop.leaves) : std::nullopt);
    if (!clock_) return;
    for (const double time : {stop.seconds, stop.leaves}) {
      out_.text(",").text(plan.timed ? time_text(time, true) : "");
    }
  }

  void write_order(const Stop& stop, const Plan& plan) {
    const auto turn = [](int number) {
      return number > 0 ? std::optional<double>(number) : std::nullopt;
    };
    write_number(turn(stop.trip));
    out_.text(",");
    if (const std::string* order = order_at(plan, stop)) write_text(*order);
    write_number(turn(stop.tote));
  }

  void write_number(std::optional<double> value) {
    out_.text(",");
    if (value) out_.number(*value);
  }

  void write_sum(std::optional<double> value) {
    out_.text(",");
    if (value) out_.rounded(*value);
  }

  void write_text(std::string_view text) {
    if (text.empty()) return;
    // Semicolons and tabs are quoted too, for spreadsheets that split at them.
    const std::string_view quote = text.find_first_of(",;\"\t\r\n") == text.npos ? "" : "\"";
    out_.text(quote);
    if (is_formula(text)) out_.text("'");
    for (std::size_t mark = 0; (mark = text.find('"')) != text.npos; text.remove_prefix(mark + 1)) {
      out_.text(text.substr(0, mark + 1)).text("\"");
    }
    out_.text(text).text(quote);
  }

  Output out_;
  std::span<const Job> jobs_;
  std::span<const Plan> plans_;
  bool z_;
  bool seconds_;
  bool yaw_;
  bool input_load_;
  bool node_;
  bool leaves_;
  bool clock_;
  bool orders_;
};

}  // namespace
}  // namespace gridtour::io

namespace gridtour {

void write_stop_list(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  io::require_job_for_each(jobs.size(), plans.size());
  io::StopListWriter(out, jobs, plans).write();
}

}  // namespace gridtour
