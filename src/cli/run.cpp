#include "run.hpp"

#include <fmt/format.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <chrono>
#include <exception>
#include <iostream>
#include <new>
#include <utility>

#include "base/budget.hpp"
#include "io/report/report.hpp"
#include "io/text/input.hpp"
#include "job/status.hpp"
#include "job/whole_or_groups.hpp"
#include "request.hpp"
#include "spelling.hpp"
#include "terminal.hpp"

namespace gridtour::cli {
namespace {

constexpr int kExitDone = 0;
constexpr int kExitNo = 1;
constexpr int kExitBadInput = 2;
constexpr int kExitOwnFault = 3;

using Instant = std::chrono::steady_clock::time_point;

double seconds_to_write_a_stop(const Request& request) {
  constexpr double kInAPlainFile = 1e-6;
  constexpr double kInAWorkbook = 40e-6;
  constexpr double kOnAPickSheet = 20e-6;
  double seconds =
      (request.pick_sheets ? kOnAPickSheet : 0) + (request.heat_map ? kInAPlainFile : 0);
  for (const std::string& output : request.outputs) {
    seconds += io::extension_of(output) == ".xlsx" ? kInAWorkbook : kInAPlainFile;
  }
  return seconds;
}

/// What is left of the job's time limit for the library, which allows for writing one plan.
std::optional<double> time_left(const Groups& groups, const Request& request, Instant began) {
  constexpr double kLeast = 1e-6;
  if (groups.jobs.empty()) return std::nullopt;
  const std::optional<double> limit = groups.jobs.front().options.time_limit;
  if (!limit || *limit <= 0) return limit;  // The library judges a limit that is not positive.
  std::size_t stops = 0;
  for (const Job& job : groups.jobs) stops += job.targets.size();
  const double writing = seconds_to_write_a_stop(request) * static_cast<double>(stops);
  const std::chrono::duration<double> used = std::chrono::steady_clock::now() - began;
  return std::max(kLeast, *limit - used.count() - writing);
}

std::vector<Plan> plan_all(const Groups& groups, std::optional<double> time_limit) {
  ProgressLine line(time_limit);
  Options options{.time_limit = time_limit, .stop = Interrupts::defer()};
  if (ProgressLine::is_visible()) {
    options.on_progress = [&line](const Progress& progress) { line.show(progress); };
  }
  return plans_for(groups, options);
}

void print_plans(const Request& request, std::span<const Job> jobs, std::span<const Plan> plans) {
  if (request.json) {
    for (const Plan& plan : plans) write_json(std::cout, plan);
  } else if (request.command == Command::puzzle) {
    std::cout << puzzle_answer(request.puzzle, plans.front());
  } else {
    io::write_spelled_report(std::cout, jobs, plans, as_option);
  }
  std::cout.flush();
}

/// Files come first, since a closed pipe ends the process. One that fails does not lose the rest.
bool save_all(const Request& request, std::span<const Job> jobs, std::span<const Plan> plans) {
  bool saved = true;
  using Saver = void (*)(const std::filesystem::path&, std::span<const Job>, std::span<const Plan>);
  const auto attempt = [&](Saver saver, const std::string& file) {
    try {
      saver(file, jobs, plans);
    } catch (const InputError& error) {
      std::cerr << "gridtour: " << in_options(error.what()) << '\n';
      saved = false;
    }
  };
  for (const std::string& output : request.outputs) attempt(save, output);
  if (request.pick_sheets) attempt(save_pick_sheets, *request.pick_sheets);
  if (request.heat_map) attempt(save_heat_map, *request.heat_map);
  return saved;
}

int run_solve(const Request& request, Instant began) {
  Job job = load_job(request);
  const bool is_puzzle = request.command == Command::puzzle;
  const bool only_prints = !request.json && request.files_to_write().empty();
  job.options.costs_only = is_puzzle && only_prints;
  // The report shows no cells, which may be most of the time and memory. But they hold the waits.
  if (only_prints && !job.avoid && job.options.path != PathDetail::smooth)
    job.options.path = PathDetail::none;
  WarningLog log;
  log.warn(job.warnings);
  const Groups groups = groups_of(std::move(job));
  if (std::ranges::count(groups.names, "") > 0) {
    log.warn("targets with a blank in the --group-by column form one group with no name");
  }
  const std::vector<Plan> plans = plan_all(groups, time_left(groups, request, began));

  const bool saved = save_all(request, groups.jobs, plans);
  print_plans(request, groups.jobs, plans);
  for (const Plan& plan : plans) log.warn(plan.warnings);
  if (!is_puzzle) {
    // The report lists them itself.
    std::cerr << (request.json ? unserved_list(plans) : unserved_summary(plans));
  } else if (const Plan& plan = plans.front();
             request.puzzle != Puzzle::battlefield && plan.status == Status::feasible) {
    log.warn(fmt::format("this answer is not proved; the least possible is {:.15g} or more",
                         plan.lower_bound.value_or(0)));
  }
  const auto limit = groups.jobs.empty() ? std::nullopt : groups.jobs.front().options.time_limit;
  if (limit && is_overrun(seconds_since(began), *limit)) log.warn(kOverrunWarning);
  if (!saved) return kExitBadInput;
  if (Interrupts::happened()) {
    std::cerr << "gridtour: interrupted; this is the best plan so far\n";
    return kExitInterrupted;
  }
  return !is_puzzle && std::ranges::any_of(plans, is_unplanned) ? kExitNo : kExitDone;
}

/// Prints a verdict, and returns whether it is good. Only a valid one need have a plan.
bool announce(const Verdict& verdict, const Plan* plan) {
  if (verdict.group) std::cout << *verdict.group << ": ";
  if (!verdict.valid) {
    std::cout << "invalid: " << in_options(verdict.fault) << '\n';
  } else if (verdict.cost) {
    std::cout << fmt::format("valid: cost {:.15g}\n", *verdict.cost);
    if (!verdict.unverified.empty())
      std::cerr << "gridtour: " + verdict.unverified + " is not checked\n";
  } else if (verdict.unverified.empty() && plan->status == Status::infeasible) {
    std::cout << "valid: the job has no plan\n";
  } else {
    std::cout << "valid: no routes; whether the job has a plan is not checked\n";
  }
  return verdict.valid;
}

int run_check(const Request& request) {
  Job job = load_job(request);
  WarningLog().warn(job.warnings);
  const std::string plan_file = request.plan_file.value_or("-");
  const std::vector<Plan> plans = read_plans(plan_file);
  if (job.group_by) {
    const std::vector<Verdict> verdicts = check_groups(split_groups(job), plans);
    for (std::size_t k = 0; k < verdicts.size(); ++k) {
      if (!announce(verdicts[k], k < plans.size() ? &plans[k] : nullptr)) return kExitNo;
    }
    return kExitDone;
  }
  if (plans.size() != 1) {
    throw InputError(fmt::format("{}: holds {} plans; give the --group-by that they were made with",
                                 plan_file, plans.size()));
  }
  return announce(check(job, plans.front()), &plans.front()) ? kExitDone : kExitNo;
}

int dispatch(int argc, const char* const* argv) {
  const Instant began = std::chrono::steady_clock::now();
  const std::optional<Request> request = parse_request(argc, argv);
  if (!request) return kExitDone;
  require_usable_files(*request);
  return request->command == Command::check ? run_check(*request) : run_solve(*request, began);
}

}  // namespace

int run(int argc, const char* const* argv) {
  const Interrupts interrupts;
  try {
    const int code = dispatch(argc, argv);
    if (!std::cout.flush()) throw InputError("standard output could not be written");
    return code;
  } catch (const InputError& error) {
    std::cerr << "gridtour: " << in_options(error.what()) << '\n';
    return kExitBadInput;
  } catch (const std::bad_alloc&) {
    std::cerr << "gridtour: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "gridtour: internal fault: " << error.what() << '\n';
  }
  return kExitOwnFault;
}

}  // namespace gridtour::cli
