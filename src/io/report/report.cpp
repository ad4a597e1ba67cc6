// The report for people. It stays about a screen long, whatever the size of the plan.
#include "io/report/report.hpp"

#include <gridtour/write.hpp>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "io/report/figures.hpp"
#include "io/report/report_table.hpp"
#include "io/report/summary.hpp"
#include "io/report/totals.hpp"
#include "io/report/trips.hpp"
#include "io/text/output.hpp"
#include "io/text/pauses.hpp"
#include "io/text/wording.hpp"
#include "job/bins.hpp"
#include "job/precedence.hpp"
#include "job/status.hpp"
#include "job/stops.hpp"

namespace gridtour::io {
namespace {

constexpr std::size_t kUnservedListed = 10;
constexpr std::size_t kGroupColumns = 13;

/// The plan that says which columns apply.
const Plan& leading_plan(std::span<const Plan> plans) {
  const auto found = std::ranges::find_if(plans, [](const Plan& plan) { return !!plan.cost; });
  return found == plans.end() ? plans.front() : *found;
}

bool might_fit_more(const Plan& plan) {
  return plan.status == Status::feasible &&
         std::ranges::count(plan.unserved, Reason::does_not_fit, &Unserved::reason) > 0;
}

class ReportWriter {
 public:
  ReportWriter(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans,
               const Spelling& spelling)
      : out_(out),
        spelling_(spelling),
        jobs_(jobs),
        job_(jobs.front()),
        stays_(job_),
        plans_(plans),
        first_(leading_plan(plans)) {}

  void write() const {
    if (first_.group || plans_.size() > 1) {
      write_groups();
    } else if (is_told_by_trips()) {
      write_trips();
      if (first_.routes.size() > 1) write_agents();
    } else if (first_.routes.size() == 1) {
      write_stops(first_.routes[0]);
    } else if (!first_.routes.empty()) {
      write_agents();
    }
    write_unserved();
    if (first_.cost) {
      write_summary(out_, jobs_, plans_);
    } else {
      write_no_plan();
    }
  }

 private:
  void table(const std::vector<Heading>& headings, std::size_t count,
             const std::function<TableRow(std::size_t)>& row) const {
    write_table(out_, headings, count, row, spelling_);
  }

  [[nodiscard]] std::string length(double cost) const { return length_text(job_, cost); }
  [[nodiscard]] std::string time_to_walk(double cost) const {
    return first_.speed && !first_.timed ? duration(cost / *first_.speed) : "";
  }
  [[nodiscard]] std::string clock(double seconds) const {
    constexpr double kTenths = 10;
    return first_.timed
               ? time_text(first_.clock_times ? seconds : std::round(seconds * kTenths) / kTenths,
                           first_.clock_times)
               : "";
  }
  [[nodiscard]] std::string load(double amount) const {
    return first_.carries ? exact_amount(amount) : "";
  }
  [[nodiscard]] std::string trips(const Tally& tally) const {
    return job_.depots.empty() ? "" : std::to_string(tally.trips);
  }
  static std::string waiting(double seconds) { return seconds > 0 ? duration(seconds) : ""; }
  static std::string ticks_or_blank(std::size_t count) {
    return count > 0 ? counted(count, "tick") : "";
  }
  [[nodiscard]] std::string waits(const Tally& tally) const {
    return job_.avoid ? ticks_or_blank(tally.ticks_waited) : waiting(tally.waiting);
  }
  static std::string count_or_blank(std::size_t count) {
    return count > 0 ? std::to_string(count) : "";
  }

  static std::string target_text(int target, const std::string& name) {
    return name.empty() ? fmt::format("target {}", target) : printable(name);
  }

  [[nodiscard]] std::string label(const Stop& stop) const {
    std::string text = name_label(stop);
    const std::string_view chosen = chosen_location(job_, stop);
    if (chosen.empty() || chosen == location_at(job_, stop)) return text;
    return fmt::format("{} at {}", text, printable(chosen));
  }

  [[nodiscard]] std::string name_label(const Stop& stop) const {
    if (stop.kind == StopKind::target) return target_text(stop.target, stop.name);
    std::string text(name_of(stop.kind));
    if (const Target* target = target_at(job_, stop)) {
      text += " of " + target_text(stop.target, name_of_target(*target));
      if (stop.name == name_of_target(*target)) return text;
    }
    return stop.name.empty() ? text : fmt::format("{} ({})", text, printable(stop.name));
  }

  [[nodiscard]] std::string coordinates(const Stop& stop) const {
    if (stop.node >= 0) return fmt::format("node {}", job_.first_node + stop.node);
    if (!stop.at) return "";
    std::string text = exact_amount(stop.at->x) + "," + exact_amount(stop.at->y);
    for (const double further : stop.at->more) text += "," + exact_amount(further);
    return printable(text);
  }

  [[nodiscard]] TableRow stop_row(std::size_t number, const Stop& stop,
                                  std::size_t ticks_waited) const {
    const std::string* order = order_at(first_, stop);
    return {std::to_string(number),
            label(stop),
            coordinates(stop),
            job_.avoid ? std::to_string(stop.step) : "",
            length(stop.cost_so_far),
            time_to_walk(stop.cost_so_far),
            load(stop.load),
            clock(stop.seconds),
            job_.avoid     ? ticks_or_blank(ticks_waited)
            : first_.timed ? waiting(stays_.seconds_waited(stop))
                           : "",
            clock(stop.leaves),
            order == nullptr ? "" : printable(*order),
            count_or_blank(stop.tote)};
  }

  void write_stops(const Route& route) const {
    const std::vector<std::int64_t> waited = waits_by_stop(stays_, first_, route);
    table({{"Stop"},
           {"Place", true},
           {"At", true},
           {"Tick"},
           {"So far"},
           {"Time"},
           {"Load"},
           {"Arrives"},
           {"Waits"},
           {"Leaves"},
           {"Order", true},
           {"Tote"}},
          route.stops.size(), [&](std::size_t number) {
            return stop_row(number, route.stops[number], waited[number]);
          });
  }

  /// With orders, the trips say more than the ends of a long list of stops.
  [[nodiscard]] bool is_told_by_trips() const {
    if (first_.orders.empty() || first_.routes.empty()) return false;
    return first_.routes.size() > 1 || first_.routes[0].stops.size() > kRowsInFull;
  }

  [[nodiscard]] TableRow trip_row(const TripRecord& trip) const {
    constexpr std::size_t kOrdersNamed = 8;
    std::string orders;
    for (std::size_t k = 0; k < std::min(trip.totes.size(), kOrdersNamed); ++k) {
      orders += (k == 0 ? "" : ", ") + printable(trip.totes[k].order);
    }
    if (trip.totes.size() > kOrdersNamed) {
      orders += fmt::format(" and {} more", trip.totes.size() - kOrdersNamed);
    }
    return {first_.routes.size() > 1 ? std::to_string(trip.agent) : "",
            std::to_string(trip.number),
            std::to_string(trip.targets),
            length(trip.cost),
            load(trip.heaviest),
            trip.time ? clock(trip.time->to) : "",
            orders};
  }

  void write_trips() const {
    const std::vector<TripRecord> trips = trip_records(job_, first_);
    table({{"Agent"}, {"Trip"}, {"Targets"}, {"Cost"}, {"Load"}, {"Done"}, {"Orders", true}},
          trips.size(), [&](std::size_t k) { return trip_row(trips[k]); });
  }

  [[nodiscard]] TableRow agent_row(std::size_t agent) const {
    const Route& route = first_.routes[agent];
    Tally tally;
    tally.add(job_, stays_, first_, route);
    return {std::to_string(agent),
            std::to_string(tally.targets),
            length(tally.walked),
            first_.timed ? duration(tally.seconds) : time_to_walk(tally.walked),
            trips(tally),
            load(tally.heaviest),
            count_or_blank(tally.orders),
            waits(tally),
            clock(stays_.at_work(agent, route).to)};
  }

  void write_agents() const {
    table({{"Agent"},
           {"Targets"},
           {"Cost"},
           {"Time"},
           {"Trips"},
           {"Most load"},
           {"Orders"},
           {"Waits"},
           {"Finishes"}},
          first_.routes.size(), [&](std::size_t agent) { return agent_row(agent); });
  }

  [[nodiscard]] TableRow group_row(const Job& job, const Plan& plan) const {
    const std::string name = printable(plan.group.value_or(""));
    if (!plan.cost) {
      TableRow row(kGroupColumns);
      row.front() = name;
      row.back() = plan.status == Status::unknown ? "none found" : "no plan";
      return row;
    }
    Tally tally;
    tally.add(job, plan);
    const auto baseline = [&](std::optional<double> Baselines::*member) {
      const std::optional<double> cost = plan.baselines.value_or(Baselines{}).*member;
      return cost ? objective_text(job, *cost) : "";
    };
    const bool by_longest = job.objective == Objective::longest && !plan.timed;
    return {
        name,
        std::to_string(tally.targets),
        count_or_blank(tally.skipped),
        job.objective == Objective::agents ? std::to_string(tally.busy_agents) : "",
        objective_text(job, *plan.cost),
        plan.timed ? duration(tally.seconds) : time_to_walk(by_longest ? *plan.cost : tally.walked),
        waits(tally),
        trips(tally),
        count_or_blank(tally.orders),
        baseline(&Baselines::single),
        baseline(&Baselines::first_come),
        plan.baselines ? objective_text(job, plan.baselines->given) : "",
        quality(job, plan.status == Status::optimal, *plan.cost, plan.lower_bound)};
  }

  void write_groups() const {
    const std::string_view cost = job_.objective == Objective::finish  ? "Finish"
                                  : job_.objective == Objective::prize ? "Prizes left"
                                                                       : "Cost";
    table({{"Group", true},
           {"Targets"},
           {"Skipped"},
           {"Agents"},
           {cost},
           {"Time"},
           {"Waits"},
           {"Trips"},
           {"Orders"},
           {"Single"},
           {"First come"},
           {"Given"},
           {"Plan", true}},
          plans_.size(), [&](std::size_t group) { return group_row(jobs_[group], plans_[group]); });
  }

  /// Skipped targets are no fault, and the summary counts them.
  void write_unserved() const {
    std::size_t count = 0;
    for (const Plan& plan : plans_) {
      for (const Unserved& entry : plan.unserved) {
        if (entry.reason == Reason::skipped) continue;
        if (count == 0) out_ << "Not served:\n";
        if (++count > kUnservedListed) continue;
        out_ << fmt::format("  {}target {}{}: {}{}\n",
                            plan.group ? printable(*plan.group) + ", " : "", entry.target,
                            entry.name.empty() ? "" : " (" + printable(entry.name) + ")",
                            name_of(entry.reason),
                            entry.hint.empty() ? "" : "; " + respelled(entry.hint, spelling_));
      }
    }
    if (count > kUnservedListed) out_ << fmt::format("  and {} more\n", count - kUnservedListed);
    if (std::ranges::any_of(plans_, might_fit_more)) {
      out_ << "This plan is not proved optimal, so more might fit.\n";
    }
    if (count > 0) out_ << '\n';
  }

  void write_no_plan() const {
    const bool can_skip = !job_.allow_unserved && fails_for_targets(first_);
    if (std::ranges::count(plans_, Status::unknown, &Plan::status) > 0) {
      out_ << "No plan was found, though one may exist.";
    } else {
      out_ << (can_skip ? "No plan serves every target." : "No plan exists.");
    }
    if (is_jammed(job_, first_)) out_ << " The agents block each other.";
    if (can_skip) out_ << respelled(" `allow_unserved=true` plans the rest.", spelling_);
    out_ << '\n';
  }

  std::ostream& out_;
  const Spelling& spelling_;
  std::span<const Job> jobs_;
  const Job& job_;
  Stays stays_;
  std::span<const Plan> plans_;
  const Plan& first_;
};

}  // namespace

void write_spelled_report(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans,
                          const Spelling& spelling) {
  require_job_for_each(jobs.size(), plans.size());
  if (plans.empty()) {
    out << "There are no targets, so there are no groups to plan.\n";
  } else {
    ReportWriter(out, jobs, plans, spelling).write();
  }
}

}  // namespace gridtour::io

namespace gridtour {

void write_report(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  io::write_spelled_report(out, jobs, plans, nullptr);
}

}  // namespace gridtour
