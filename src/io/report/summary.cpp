#include "io/report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "io/report/figures.hpp"
#include "io/report/omissions.hpp"
#include "io/report/totals.hpp"
#include "io/text/wording.hpp"
#include "job/precedence.hpp"

namespace gridtour::io {
namespace {

class SummaryWriter {
 public:
  SummaryWriter(std::vector<SummaryLine>& lines, std::span<const Job> jobs,
                std::span<const Plan> plans)
      : lines_(lines),
        job_(jobs.front()),
        groups_(plans.size()),
        first_(*std::ranges::find_if(plans, [](const Plan& plan) { return !!plan.cost; })),
        longest_(job_.objective == Objective::longest && job_.agents.size() > 1) {
    for (std::size_t k = 0; k < plans.size(); ++k) totals_.add(jobs[k], plans[k]);
    if (std::ranges::any_of(jobs, has_orders)) left_out_ = omissions_phrase(jobs, plans);
  }

  void write() const {
    write_counts();
    write_cost();
    if (const std::optional<double>& length = totals_.tally.length) {
      line("Path length", amount(*length).append(unit_of_length(job_)));
    }
    if (job_.avoid) line("Waits", waits());
    if (totals_.timed) {
      write_time_spent();
    } else if (first_.speed) {
      write_time_walked(*first_.speed);
    }
    if (totals_.baselines) {
      if (const auto& cost = totals_.baselines->single) line("Single orders", saving(*cost));
      if (const auto& cost = totals_.baselines->first_come) line("First come", saving(*cost));
      line("Given order", saving(totals_.baselines->given));
      line("Nearest first", saving(totals_.baselines->nearest));
    }
  }

 private:
  void line(std::string_view label, std::string_view text) const {
    lines_.push_back({label, std::string(text)});
  }

  [[nodiscard]] std::string served() const {
    const Tally& tally = totals_.tally;
    std::string text = counted(tally.targets, "target");
    if (tally.orders > 0) text += " in " + counted(tally.orders, "order");
    if (tally.deliveries > 0) {
      text += fmt::format(", with {} {}", tally.deliveries,
                          tally.deliveries == 1 ? "delivery" : "deliveries");
    }
    const bool names_agents = job_.agents.size() > 1 && job_.objective != Objective::agents;
    return names_agents ? text + ", by " + counted(job_.agents.size(), "agent") : text;
  }

  void write_counts() const {
    const Tally& tally = totals_.tally;
    if (first_.group) {
      const std::size_t failed = groups_ - totals_.planned;
      line("Groups", fmt::format("{} planned, {} proved optimal{}", totals_.planned, totals_.proved,
                                 failed > 0 ? fmt::format(", {} with no plan", failed) : ""));
    }
    line("Served", served());
    if (!left_out_.empty()) line("Left out", left_out_);
    if (tally.skipped > 0) line("Skipped", counted(tally.skipped, "optional target"));
    if (job_.objective == Objective::agents) {
      line("Agents used",
           fmt::format("{} of {}{}", tally.busy_agents, job_.agents.size() * totals_.planned,
                       first_.group ? ", over all groups" : ""));
    }
    if (!totals_.carries) return;
    const std::string heaviest = exact_amount(tally.heaviest);
    if (job_.depots.empty()) return line("Load", "at most " + heaviest);
    line("Trips", fmt::format("{}, with a load of at most {}", tally.trips, heaviest));
  }

  [[nodiscard]] std::string_view name_of_cost() const {
    if (job_.objective == Objective::finish) return first_.group ? "Last finish" : "Finish";
    if (job_.objective == Objective::prize) return "Prizes left";
    if (first_.group) return "Total cost";
    return longest_ ? "Longest route" : "Cost";
  }

  void write_cost() const {
    const Tally& tally = totals_.tally;
    const bool for_prizes = job_.objective == Objective::prize;
    if (longest_ || for_prizes || job_.objective == Objective::finish || tally.prizes_left > 0) {
      line(first_.group || job_.agents.size() > 1 ? "All routes" : "Route",
           length_text(job_, tally.walked));
    }
    if (for_prizes) line("Prizes won", amount(tally.prizes_won));
    if (!for_prizes && tally.prizes_left > 0) line("Prizes left", amount(tally.prizes_left));
    line(name_of_cost(),
         objective_text(job_, totals_.cost) + ", " +
             quality(job_, totals_.proved == totals_.planned, totals_.cost, totals_.bound));
  }

  [[nodiscard]] std::string waits() const {
    const Tally& tally = totals_.tally;
    if (tally.ticks_waited == 0) return "none";
    std::string text = counted(tally.ticks_waited, "tick");
    if (job_.agents.size() == 1) return text;
    text += ", by " + counted(tally.waiting_agents, "agent");
    if (first_.group) return text;
    // A long table of agents loses its middle, which may hold this one.
    const Stays stays(job_);
    std::size_t most = 0;
    std::size_t who = 0;
    for (std::size_t agent = 0; agent < first_.routes.size(); ++agent) {
      Tally own;
      own.add(job_, stays, first_, first_.routes[agent]);
      if (own.ticks_waited <= most) continue;
      most = own.ticks_waited;
      who = agent;
    }
    return text + fmt::format("; agent {} waits most, {}", who, counted(most, "tick"));
  }

  void write_time_walked(double speed) const {
    std::string all = duration(totals_.tally.walked / speed);
    if (!first_.group) return line("Time", longest_ ? duration(totals_.cost / speed) : all);
    if (longest_) {
      all += fmt::format("; {} on each group's longest route, added up",
                         duration(totals_.cost / speed));
    }
    line("Total time", all);
  }

  void write_time_spent() const {
    constexpr double kUnseen = 0.05;
    const Tally& tally = totals_.tally;
    std::string text = duration(tally.seconds);
    if (std::max(tally.waiting, tally.working) >= kUnseen) {
      text += ": " + duration(tally.seconds - tally.waiting - tally.working) + " walking";
    }
    if (tally.working >= kUnseen) text += ", " + duration(tally.working) + " working";
    if (tally.waiting >= kUnseen) text += ", " + duration(tally.waiting) + " waiting";
    line(first_.group || job_.agents.size() > 1 ? "Total time" : "Time", text);
  }

  [[nodiscard]] std::string saving(double baseline) const {
    const double saved = baseline - totals_.cost;
    const std::string text = fmt::format("{}; this plan {} ", objective_text(job_, baseline),
                                         saved < 0 ? "adds" : "saves");
    if (job_.objective == Objective::finish) return text + duration(std::abs(saved));
    const double percent = baseline > 0 ? 100 * std::abs(saved) / baseline : 0;
    return text +
           fmt::format("{} ({}%)", objective_text(job_, std::abs(saved)), decimal(percent, 1));
  }

  std::vector<SummaryLine>& lines_;
  const Job& job_;
  std::size_t groups_;
  const Plan& first_;  ///< That has routes.
  bool longest_;
  Totals totals_;
  std::string left_out_;
};

}  // namespace

std::vector<SummaryLine> summary_of(std::span<const Job> jobs, std::span<const Plan> plans) {
  std::vector<SummaryLine> lines;
  SummaryWriter(lines, jobs, plans).write();
  return lines;
}

void write_summary(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  for (const auto& [label, text] : summary_of(jobs, plans)) {
    out << fmt::format("{:<15}{}\n", std::string(label) + ':', text);
  }
}

}  // namespace gridtour::io
