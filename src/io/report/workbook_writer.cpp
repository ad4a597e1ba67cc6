#include "io/report/workbook_writer.hpp"

#include <fmt/format.h>
#include <gridtour/read.hpp>

#include <algorithm>
#include <set>

#include "io/report/figures.hpp"
#include "io/report/omissions.hpp"
#include "io/report/own_columns.hpp"
#include "io/report/stop_list.hpp"
#include "io/report/totals.hpp"
#include "io/report/trips.hpp"
#include "io/report/xlsx_file.hpp"
#include "io/text/wording.hpp"

namespace gridtour::io {
namespace {

constexpr double kSecondsInAMinute = 60;
constexpr double kSecondsInAnHour = 3600;

class WorkbookWriter {
 public:
  WorkbookWriter(XlsxFile& file, std::span<const Job> jobs, std::span<const Plan> plans)
      : file_(file),
        jobs_(jobs),
        plans_(plans),
        job_(jobs.front()),
        groups_(plans.size() > 1 || plans.front().group),
        orders_(std::ranges::any_of(plans, [](const Plan& plan) { return !plan.orders.empty(); })),
        depots_(!job_.depots.empty()),
        hours_(
            std::ranges::any_of(plans, [](const Plan& plan) { return plan.timed || plan.speed; })),
        distance_(unit_of(job_).empty() ? "Distance" : "Distance (m)") {
    for (std::size_t k = 0; k < plans.size(); ++k) totals_.add(jobs[k], plans[k]);
    on_clock_ = totals_.timed && job_.clock_times;
  }

  void write() {
    file_.begin_sheet("Summary");
    write_totals();
    if (totals_.planned > 0 && totals_.baselines) write_baselines(*totals_.baselines);
    if (totals_.planned > 0) write_agents();
    write_trips();
    if (orders_) write_orders();
    file_.begin_sheet("Stops");
    file_.begin_table();
    write_stop_rows(file_, jobs_, plans_);
    write_omissions();
  }

 private:
  /// An empty title is a column that does not apply.
  void begin_table(std::initializer_list<std::string_view> titles) {
    file_.begin_table();
    if (groups_) file_.text("Group");
    for (const std::string_view title : titles) {
      if (!title.empty()) file_.text(title);
    }
  }

  void begin_row(const Plan& plan) {
    if (groups_) file_.text(plan.group.value_or(""));
  }

  [[nodiscard]] std::string time_title(std::string_view title) const {
    return hours_ ? fmt::format("{}{}", title, on_clock_ ? "" : " (s)") : "";
  }
  void time(std::optional<double> seconds) {
    if (hours_) on_clock_ ? file_.clock(seconds) : file_.figure(seconds);
  }
  void count(std::size_t value) { file_.number(static_cast<double>(value)); }
  void objective(double value) {
    job_.objective == Objective::finish ? time(value) : file_.figure(value);
  }

  void note_line(std::string_view label, std::string_view text) {
    file_.label(label);
    file_.note(text);
    file_.end_row();
  }
  void count_line(std::string_view label, std::size_t value) {
    file_.label(label);
    count(value);
    file_.end_row();
  }
  void figure_line(std::string_view label, double value) {
    file_.label(label);
    file_.figure(value);
    file_.end_row();
  }

  [[nodiscard]] std::string objective_title() const {
    if (job_.objective == Objective::finish) return time_title("Finish");
    if (job_.objective == Objective::prize) return "Prizes left";
    if (job_.objective == Objective::longest) return "Longest route";
    return totals_.tally.prizes_left > 0 ? "Cost" : distance_;
  }

  void write_totals() {
    const Tally& tally = totals_.tally;
    if (totals_.planned > 0) {
      note_line("Plan",
                quality(job_, totals_.proved == totals_.planned, totals_.cost, totals_.bound));
    } else {
      const bool may_exist = std::ranges::count(plans_, Status::unknown, &Plan::status) > 0;
      note_line("Plan", may_exist ? "none was found" : "none exists");
    }
    const std::string left_out = omissions_phrase(jobs_, plans_);
    note_line("Left out", left_out.empty() ? "nothing" : left_out + "; see the sheet Left out");
    write_warnings();
    if (totals_.planned == 0) return;
    if (groups_) count_line("Groups planned", totals_.planned);
    if (totals_.planned < plans_.size())
      count_line("Groups with no plan", plans_.size() - totals_.planned);
    if (orders_) count_line("Orders", tally.orders);
    count_line("Targets", tally.targets);
    if (depots_) count_line("Trips", tally.trips);
    if (!groups_) count_line("Agents used", tally.busy_agents);
    figure_line(distance_, tally.walked);
    if (hours_) figure_line("Hours", tally.seconds / kSecondsInAnHour);
    if (objective_title() == distance_) return;
    file_.label(objective_title());
    objective(totals_.cost);
    file_.end_row();
  }

  void write_warnings() {
    constexpr std::size_t kMostWarnings = 20;
    std::set<std::string_view> seen;
    for (const Plan& plan : plans_) {
      for (const std::string& warning : plan.warnings) {
        if (seen.insert(warning).second && seen.size() <= kMostWarnings)
          note_line("Warning", warning);
      }
    }
    if (seen.size() > kMostWarnings) count_line("Further warnings", seen.size() - kMostWarnings);
  }

  void write_baselines(const Baselines& baselines) {
    const bool is_time = job_.objective == Objective::finish;
    file_.end_row();
    file_.begin_table();
    file_.text("Compared with");
    file_.text(objective_title());
    file_.text(is_time ? "Minutes saved" : "Saved");
    if (!is_time) file_.text("Saved (%)");
    file_.end_row();
    const auto row = [&](std::string_view label, std::optional<double> cost) {
      if (!cost) return;
      const double saved = *cost - totals_.cost;
      file_.text(label);
      objective(*cost);
      file_.figure(is_time ? saved / kSecondsInAMinute : saved);
      if (!is_time) file_.share(*cost > 0 ? saved / *cost : 0);
      file_.end_row();
    };
    row("Single orders", baselines.single);
    row("First come", baselines.first_come);
    row("Given order", baselines.given);
    row("Nearest first", baselines.nearest);
  }

  void write_agents() {
    const bool timed = totals_.timed;
    file_.end_row();
    begin_table({"Agent", orders_ ? "Orders" : "", "Targets", depots_ ? "Trips" : "", distance_,
                 hours_ ? "Hours" : "", timed ? "Hours waiting" : "",
                 timed ? time_title("Finishes") : ""});
    file_.end_row();
    for (std::size_t group = 0; group < plans_.size(); ++group) {
      const Plan& plan = plans_[group];
      const Stays stays(jobs_[group]);
      for (std::size_t agent = 0; agent < plan.routes.size(); ++agent) {
        Tally tally;
        tally.add(jobs_[group], stays, plan, plan.routes[agent]);
        begin_row(plan);
        count(agent);
        if (orders_) count(tally.orders);
        count(tally.targets);
        if (depots_) count(tally.trips);
        file_.figure(tally.walked);
        if (hours_) file_.figure(tally.seconds / kSecondsInAnHour);
        if (timed) file_.figure(tally.waiting / kSecondsInAnHour);
        if (plan.timed) time(stays.at_work(agent, plan.routes[agent]).to);
        file_.end_row();
      }
    }
  }

  void write_trips() {
    file_.begin_sheet(depots_ ? "Trips" : "Routes");
    begin_table({"Agent", depots_ ? "Trip" : "", orders_ ? "Orders" : "", "Targets",
                 totals_.carries ? "Most load" : "", distance_, time_title("Begins"),
                 time_title("Ends"), hours_ ? "Minutes" : "", orders_ ? "Orders, by tote" : ""});
    file_.end_row();
    for (std::size_t group = 0; group < plans_.size(); ++group) {
      for (const TripRecord& trip : trip_records(jobs_[group], plans_[group])) {
        begin_row(plans_[group]);
        count(trip.agent);
        if (depots_) file_.number(trip.number);
        if (orders_) count(trip.totes.size());
        count(trip.targets);
        if (totals_.carries) file_.sum(trip.heaviest);
        file_.figure(trip.cost);
        const Span span = trip.time.value_or(Span{kNever, kNever});  // Those cells stay blank.
        time(span.from);
        time(span.to);
        if (hours_) file_.figure((span.to - span.from) / kSecondsInAMinute);
        if (orders_) file_.text(order_names(trip));
        file_.end_row();
      }
    }
  }

  void write_orders() {
    const bool dues = hours_ && std::ranges::any_of(jobs_, [](const Job& job) {
                        return std::ranges::any_of(
                            job.targets, [](const Target& each) { return !!each.rules->due; });
                      });
    file_.begin_sheet("Orders");
    begin_table({"Order", "Agent", "Trip", "Tote", "Targets", "Load", time_title("Done"),
                 dues ? time_title("Due") : "", dues ? "Minutes to spare" : ""});
    file_.end_row();
    for (std::size_t group = 0; group < plans_.size(); ++group) {
      for (const TripRecord& trip : trip_records(jobs_[group], plans_[group])) {
        const double done = trip.time ? trip.time->to : kNever;
        std::size_t number = 0;
        for (const Tote& tote : trip.totes) {
          begin_row(plans_[group]);
          file_.text(tote.order);
          count(trip.agent);
          file_.number(trip.number);
          count(++number);
          count(tote.targets);
          file_.sum(tote.load);
          time(done);
          if (dues) time(tote.due);
          if (dues) file_.figure((tote.due - done) / kSecondsInAMinute);
          file_.end_row();
        }
      }
    }
  }

  void write_omissions() {
    file_.begin_sheet("Left out");
    begin_table(
        {"Target", "Name", orders_ ? "Order" : "", "Reason", "Details", depots_ ? "Load" : ""});
    const std::vector<std::size_t> shown = columns_besides_order(job_);
    for (const std::size_t k : shown) file_.text(job_.columns[k].header);
    file_.end_row();
    for (std::size_t group = 0; group < plans_.size(); ++group) {
      const std::vector<Column>& columns = jobs_[group].columns;
      for (const Omission& omission : omissions_of(jobs_[group], plans_[group])) {
        begin_row(plans_[group]);
        file_.number(omission.target);
        file_.text(omission.name);
        if (orders_) file_.text(omission.order());
        file_.text(omission.reason);
        file_.text(plain_message(omission.hint));
        if (depots_) file_.number(omission.given == nullptr ? kNever : omission.given->load);
        for (const std::size_t k : shown) {
          file_.text(k < columns.size() ? cell_of(columns[k], omission.target) : "");
        }
        file_.end_row();
      }
    }
  }

  XlsxFile& file_;
  std::span<const Job> jobs_;
  std::span<const Plan> plans_;
  const Job& job_;
  bool groups_;
  bool orders_;
  bool depots_;
  bool hours_;  ///< There is a speed or a clock.
  bool on_clock_ = false;
  std::string distance_;
  Totals totals_;
};

}  // namespace

void write_workbook(const std::filesystem::path& path, std::span<const Job> jobs,
                    std::span<const Plan> plans) {
  XlsxFile file(path);
  if (plans.empty()) {
    file.begin_sheet("Summary");
    file.note("There are no targets, so there are no groups to plan.");
  } else {
    WorkbookWriter(file, jobs, plans).write();
  }
  file.close();
}

}  // namespace gridtour::io
