// The report for people. It stays about a screen long, whatever the size of the plan.
#include "io/report/report.hpp"

#include <gridtour/write.hpp>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "io/report/report_table.hpp"
#include "io/text/output.hpp"
#include "io/text/wording.hpp"

namespace gridtour::io {
namespace {

constexpr std::size_t kUnservedListed = 10;

std::string decimal(double value, int places) {
  std::string digits = fmt::format("{:.{}f}", value, places);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits == "-0" ? "0" : digits;
}

std::string amount(double value) {
  return std::abs(value) < 1 ? fmt::format("{:.3g}", value) : decimal(value, 2);
}

std::string exact_amount(double value) { return decimal(value, 6); }

std::string duration(double seconds) {
  constexpr double kMinute = 60;
  const double whole = std::round(seconds);
  if (whole < kMinute) return decimal(seconds, 1) + " s";
  const double minutes = std::floor(whole / kMinute);
  if (minutes < kMinute) return fmt::format("{} min {} s", minutes, std::fmod(whole, kMinute));
  return fmt::format("{} h {} min", std::floor(minutes / kMinute), std::fmod(minutes, kMinute));
}

/// What is known of a cost.
std::string quality(bool optimal, double cost, std::optional<double> bound) {
  if (optimal) return "optimal";
  return bound && *bound > 0 ? gap_phrase(cost, *bound) : "not proved optimal";
}

struct Tally {
  std::size_t targets = 0;
  std::size_t trips = 0;
  double walked = 0;
  double heaviest = 0;

  void add(const Route& route) {
    walked += route.cost;
    for (const Stop& stop : route.stops) {
      targets += stop.kind == StopKind::target ? 1 : 0;
      trips += stop.kind == StopKind::depot ? 1 : 0;
      heaviest = std::max(heaviest, stop.load);
    }
  }
  void add(const Plan& plan) {
    for (const Route& route : plan.routes) add(route);
  }
  template <class Part>
  static Tally of(const Part& part) {
    Tally tally;
    tally.add(part);
    return tally;
  }
};

/// The groups that have a plan, added up.
struct Totals {
  Tally tally;
  std::size_t planned = 0;
  std::size_t proved = 0;
  double cost = 0;
  std::optional<double> bound = 0;
  std::optional<Baselines> baselines = Baselines{};

  void add(const Plan& plan) {
    if (!plan.cost) return;
    tally.add(plan);
    ++planned;
    proved += plan.status == Status::optimal ? 1 : 0;
    cost += *plan.cost;
    bound = bound && plan.lower_bound ? std::optional(*bound + *plan.lower_bound) : std::nullopt;
    if (!plan.baselines) baselines.reset();
    if (!baselines) return;
    baselines->given += plan.baselines->given;
    baselines->nearest += plan.baselines->nearest;
  }
};

/// The plan that says which columns apply.
const Plan& leading_plan(std::span<const Plan> plans) {
  const auto found = std::ranges::find_if(plans, [](const Plan& plan) { return !!plan.cost; });
  return found == plans.end() ? plans.front() : *found;
}

class ReportWriter {
 public:
  ReportWriter(std::ostream& out, const Job& job, std::span<const Plan> plans,
               const Spelling& spelling)
      : out_(out),
        spelling_(spelling),
        job_(job),
        plans_(plans),
        first_(leading_plan(plans)),
        unit_(unit_of(job)) {
    for (const Plan& plan : plans) totals_.add(plan);
  }

  void write() const {
    if (first_.group || plans_.size() > 1) {
      write_groups();
    } else if (first_.routes.size() == 1) {
      write_stops(first_.routes[0]);
    } else if (!first_.routes.empty()) {
      write_agents();
    }
    write_unserved();
    write_summary();
  }

 private:
  void line(std::string_view label, std::string_view text) const {
    out_ << fmt::format("{:<15}{}\n", label, text);
  }

  void table(const std::vector<Heading>& headings, std::size_t count,
             const std::function<TableRow(std::size_t)>& row) const {
    write_table(out_, headings, count, row, spelling_);
  }

  [[nodiscard]] std::string length(double cost) const { return amount(cost) + unit_; }
  [[nodiscard]] std::string time(double cost) const {
    return first_.speed ? duration(cost / *first_.speed) : "";
  }
  [[nodiscard]] std::string if_carrying(std::string text) const {
    return first_.carries ? std::move(text) : "";
  }

  static std::string label(const Stop& stop) {
    if (stop.kind != StopKind::target) {
      const std::string kind(name_of(stop.kind));
      return stop.name.empty() ? kind : fmt::format("{} ({})", kind, printable(stop.name));
    }
    return stop.name.empty() ? fmt::format("target {}", stop.target) : printable(stop.name);
  }

  static std::string coordinates(const Stop& stop) {
    if (stop.node >= 0) return fmt::format("node {}", stop.node);
    if (!stop.at) return "";
    std::string text = exact_amount(stop.at->x) + "," + exact_amount(stop.at->y);
    for (const double further : stop.at->more) text += "," + exact_amount(further);
    return printable(text);
  }

  void write_stops(const Route& route) const {
    table({{"Stop"}, {"Place", true}, {"At", true}, {"So far"}, {"Time"}, {"Load"}},
          route.stops.size(), [&](std::size_t number) -> TableRow {
            const Stop& stop = route.stops[number];
            return {std::to_string(number), label(stop),
                    coordinates(stop),      length(stop.cost_so_far),
                    time(stop.cost_so_far), if_carrying(exact_amount(stop.load))};
          });
  }

  void write_agents() const {
    table({{"Agent"}, {"Targets"}, {"Cost"}, {"Time"}, {"Trips"}, {"Most load"}},
          first_.routes.size(), [&](std::size_t agent) -> TableRow {
            const Tally tally = Tally::of(first_.routes[agent]);
            return {std::to_string(agent),
                    std::to_string(tally.targets),
                    length(tally.walked),
                    time(tally.walked),
                    if_carrying(std::to_string(tally.trips)),
                    if_carrying(exact_amount(tally.heaviest))};
          });
  }

  [[nodiscard]] TableRow group_row(const Plan& plan) const {
    const std::string name = printable(plan.group.value_or(""));
    if (!plan.cost)
      return {name, "", "", "", "", "", plan.status == Status::unknown ? "none found" : "no plan"};
    const Tally tally = Tally::of(plan);
    return {name,
            std::to_string(tally.targets),
            length(*plan.cost),
            time(*plan.cost),
            if_carrying(std::to_string(tally.trips)),
            plan.baselines ? length(plan.baselines->given) : "",
            quality(plan.status == Status::optimal, *plan.cost, plan.lower_bound)};
  }

  void write_groups() const {
    table({{"Group", true}, {"Targets"}, {"Cost"}, {"Time"}, {"Trips"}, {"Given"}, {"Plan", true}},
          plans_.size(), [&](std::size_t group) { return group_row(plans_[group]); });
  }

  void write_unserved() const {
    std::size_t count = 0;
    for (const Plan& plan : plans_) {
      for (const Unserved& entry : plan.unserved) {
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
    if (count > 0) out_ << '\n';
  }

  void write_no_plan() const {
    const bool can_skip = !job_.allow_unserved && !first_.unserved.empty();
    if (std::ranges::count(plans_, Status::unknown, &Plan::status) > 0) {
      out_ << "No plan was found, though one may exist.";
    } else {
      out_ << (can_skip ? "No plan serves every target." : "No plan exists.");
    }
    if (can_skip) out_ << respelled(" `allow_unserved=true` plans the rest.", spelling_);
    out_ << '\n';
  }

  [[nodiscard]] std::string saving(double baseline) const {
    const double saved = baseline - totals_.cost;
    const double percent = baseline > 0 ? 100 * std::abs(saved) / baseline : 0;
    return fmt::format("{}; this plan {} {} ({}%)", length(baseline), saved < 0 ? "adds" : "saves",
                       length(std::abs(saved)), decimal(percent, 1));
  }

  void write_counts() const {
    const Tally& tally = totals_.tally;
    if (first_.group) {
      const std::size_t failed = plans_.size() - totals_.planned;
      line("Groups:",
           fmt::format("{} planned, {} proved optimal{}", totals_.planned, totals_.proved,
                       failed > 0 ? fmt::format(", {} with no plan", failed) : ""));
    }
    line("Served:",
         counted(tally.targets, "target") +
             (job_.agents.size() > 1 ? ", by " + counted(job_.agents.size(), "agent") : ""));
    if (first_.carries) {
      line("Trips:",
           fmt::format("{}, with a load of at most {}", tally.trips, exact_amount(tally.heaviest)));
    }
  }

  void write_time(bool longest) const {
    if (!first_.group) return line("Time:", time(totals_.cost));
    std::string text = time(totals_.tally.walked);
    if (longest)
      text += fmt::format("; {} on each group's longest route, added up", time(totals_.cost));
    line("Total time:", text);
  }

  void write_summary() const {
    if (totals_.planned == 0) return write_no_plan();
    write_counts();
    const bool longest = job_.objective == Objective::longest && job_.agents.size() > 1;
    if (longest) line("All routes:", length(totals_.tally.walked));
    const std::string_view name = first_.group ? "Total cost:"
                                  : longest    ? "Longest route:"
                                               : "Cost:";
    line(name, length(totals_.cost) + ", " +
                   quality(totals_.proved == totals_.planned, totals_.cost, totals_.bound));
    if (first_.speed) write_time(longest);
    if (totals_.baselines) {
      line("Given order:", saving(totals_.baselines->given));
      line("Nearest first:", saving(totals_.baselines->nearest));
    }
  }

  std::ostream& out_;
  const Spelling& spelling_;
  const Job& job_;
  std::span<const Plan> plans_;
  const Plan& first_;
  std::string unit_;
  Totals totals_;
};

}  // namespace

void write_spelled_report(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans,
                          const Spelling& spelling) {
  require_job_for_each(jobs.size(), plans.size());
  if (plans.empty()) {
    out << "There are no targets, so there are no groups to plan.\n";
  } else {
    ReportWriter(out, jobs.front(), plans, spelling).write();
  }
}

}  // namespace gridtour::io

namespace gridtour {

void write_report(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  io::write_spelled_report(out, jobs, plans, nullptr);
}

}  // namespace gridtour
