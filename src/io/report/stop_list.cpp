// The stop list: one row a stop.
#include "io/report/stop_list.hpp"

#include <gridtour/write.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/text.hpp"
#include "io/report/csv_rows.hpp"
#include "io/report/heading.hpp"
#include "io/report/omissions.hpp"
#include "io/report/own_columns.hpp"
#include "io/text/output.hpp"
#include "job/stops.hpp"

namespace gridtour::io {
namespace {

bool is_all_ascii(std::span<const Job> jobs, std::span<const Plan> plans) {
  const auto plain_column = [](const Column& column) {
    return is_ascii(column.header) && std::ranges::all_of(column.values, is_ascii);
  };
  const auto plain_route = [](const Route& route) {
    return std::ranges::all_of(
        route.stops, [](const Stop& stop) { return is_ascii(stop.name) && is_ascii(*stop.bin); });
  };
  const auto plain_job = [&](const Job& job) {
    return std::ranges::all_of(job.columns, plain_column);
  };
  const auto plain_plan = [&](const Plan& plan) {
    const auto plain_order = [](const auto& order) { return !order || is_ascii(*order); };
    return is_ascii(plan.group.value_or("")) && std::ranges::all_of(plan.orders, plain_order) &&
           std::ranges::all_of(plan.routes, plain_route);
  };
  for (std::size_t group = 0; group < plans.size(); ++group) {
    if (!jobs[group].list_unserved) continue;
    if (!std::ranges::all_of(omissions_of(jobs[group], plans[group]), is_ascii, &Omission::name))
      return false;
  }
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

std::optional<double> echoed_load(const Job& job, int index) {
  if (index < 0 || index >= std::ssize(job.targets)) return std::nullopt;
  const Target& target = job.targets[index];
  return target.echo_load ? std::optional(target.load) : std::nullopt;
}

class StopListWriter {
 public:
  StopListWriter(RowWriter& rows, std::span<const Job> jobs, std::span<const Plan> plans)
      : out_(rows),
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
        orders_(std::ranges::any_of(plans, [](const Plan& plan) { return !plan.orders.empty(); })),
        bins_(std::ranges::any_of(plans, &Plan::names_bins)),
        own_yaws_(!yaw_ &&
                  std::ranges::any_of(plans, [](const Plan& plan) { return !plan.yaws.empty(); })),
        ticks_(std::ranges::any_of(jobs, &Job::avoid)),
        unserved_(std::ranges::any_of(jobs, &Job::list_unserved)) {}

  void write() {
    write_header();
    for (std::size_t group = 0; group < plans_.size(); ++group) {
      const Plan& plan = plans_[group];
      for (std::size_t agent = 0; agent < plan.routes.size(); ++agent) {
        write_route(jobs_[group], plan, agent);
      }
    }
    for (std::size_t group = 0; unserved_ && group < plans_.size(); ++group) {
      for (const Omission& omission : omissions_of(jobs_[group], plans_[group])) {
        write_omission(jobs_[group], plans_[group], omission);
      }
    }
  }

 private:
  /// Ours that follow the carried columns.
  [[nodiscard]] std::vector<std::string> last_headers() const {
    std::vector<std::string> headers;
    if (node_) headers.emplace_back("node");
    if (leaves_) headers.emplace_back("leaves");
    if (clock_) headers.insert(headers.end(), {"arrival_time", "departure_time"});
    if (orders_) headers.insert(headers.end(), {"trip", "order", "tote"});
    if (bins_) headers.emplace_back("bin");
    if (own_yaws_) headers.emplace_back("yaw");
    if (ticks_) headers.emplace_back("tick");
    if (unserved_) headers.emplace_back("reason");
    return headers;
  }

  void write_header() {
    std::vector<std::string> ours{"group", "agent", "stop", "kind", "target",
                                  "name",  "x",     "y",    "load", "cost_so_far"};
    if (z_) ours.emplace_back("z");
    if (seconds_) ours.emplace_back("seconds");
    if (yaw_) ours.emplace_back("yaw");
    for (const std::string& header : ours) out_.text(header);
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
        out_.text(header);
      }
    };
    write_carried(false);
    if (input_load_) out_.text(input_load);
    for (const std::string& header : last) out_.text(header);
    write_carried(true);
    out_.end_row();
  }

  void write_route(const Job& job, const Plan& plan, std::size_t agent) {
    const Route& route = plan.routes[agent];
    const std::string group = plan.group.value_or("");
    double number = 0;
    for (const Stop& stop : route.stops) {
      out_.text(group);
      out_.number(static_cast<double>(agent));
      out_.number(number++);
      write_stop(stop, plan);
      if (yaw_) out_.number(yaw_at(plan, route, stop, jobs_[0].map->resolution()));
      write_carried_cells(job, stop.target, false);
      if (input_load_) out_.number(echoed_load(job, stop.target));
      if (node_) out_.number(stop.node < 0 ? kEmpty : stop.node);
      if (leaves_) write_times(stop, plan);
      if (orders_) write_order(stop, plan);
      if (bins_) out_.text(plan.names_bins ? *stop.bin : location_at(job, stop));
      if (own_yaws_) out_.number(own_yaw_at(plan, stop));
      if (ticks_)
        out_.number(job.avoid && stop.step >= 0 ? std::optional<double>(stop.step) : kEmpty);
      if (unserved_) out_.text("");
      write_carried_cells(job, stop.target, true);
      out_.end_row();
    }
  }

  /// No agent stands anywhere for it, so it has no position, cost or time.
  void write_omission(const Job& job, const Plan& plan, const Omission& omission) {
    out_.text(plan.group.value_or(""));
    skip({"agent", "stop"});
    out_.text("unserved");
    out_.number(omission.target);
    out_.text(omission.name);
    skip({"x", "y", "load", "cost_so_far"});
    if (z_) skip({"z"});
    if (seconds_) skip({"seconds"});
    if (yaw_) skip({"yaw"});
    write_carried_cells(job, omission.target, false);
    if (input_load_) out_.number(echoed_load(job, omission.target));
    for (const std::string& header : last_headers()) {
      out_.text(header == "order" ? omission.order() : header == "reason" ? omission.reason : "");
    }
    write_carried_cells(job, omission.target, true);
    out_.end_row();
  }

  void skip(std::initializer_list<std::string_view> columns) {
    for (std::size_t k = 0; k < columns.size(); ++k) out_.text("");
  }

  void write_carried_cells(const Job& job, int target, bool keys) {
    for (const Column& column : job.columns) {
      if (column.is_key == keys) out_.text(cell_of(column, target));
    }
  }

  void write_stop(const Stop& stop, const Plan& plan) {
    out_.text(name_of(stop.kind));
    out_.number(names_a_target(stop) ? stop.target : kEmpty);
    out_.text(stop.name);
    out_.number(stop.at ? stop.at->x : kEmpty);
    out_.number(stop.at ? stop.at->y : kEmpty);
    out_.number(plan.carries ? stop.load : kEmpty);
    out_.sum(stop.cost_so_far);
    if (z_) out_.number(stop.at && !stop.at->more.empty() ? stop.at->more[0] : kEmpty);
    if (plan.timed) {
      out_.sum(stop.seconds);
    } else if (seconds_) {
      out_.sum(plan.speed ? stop.cost_so_far / *plan.speed : kEmpty);
    }
  }

  void write_times(const Stop& stop, const Plan& plan) {
    out_.sum(plan.timed ? stop.leaves : kEmpty);
    if (!clock_) return;
    for (const double time : {stop.seconds, stop.leaves}) out_.clock(plan.timed ? time : kEmpty);
  }

  void write_order(const Stop& stop, const Plan& plan) {
    const std::string* order = order_at(plan, stop);
    out_.number(stop.trip > 0 ? stop.trip : kEmpty);
    out_.text(order == nullptr ? std::string_view() : *order);
    out_.number(stop.tote > 0 ? stop.tote : kEmpty);
  }

  static constexpr std::optional<double> kEmpty{};

  RowWriter& out_;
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
  bool bins_;
  bool own_yaws_;  ///< Off a robot map, which has the column anyway.
  bool ticks_;
  bool unserved_;
};

}  // namespace

void write_stop_rows(RowWriter& rows, std::span<const Job> jobs, std::span<const Plan> plans) {
  StopListWriter(rows, jobs, plans).write();
}

}  // namespace gridtour::io

namespace gridtour {

void write_stop_list(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  io::require_job_for_each(jobs.size(), plans.size());
  // Without a byte-order mark, Excel takes UTF-8 for the local code page.
  if (!io::is_all_ascii(jobs, plans)) out << io::kByteOrderMark;
  io::CsvRows rows(out);
  io::write_stop_rows(rows, jobs, plans);
  rows.flush();
}

}  // namespace gridtour
