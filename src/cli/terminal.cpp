#include "terminal.hpp"

#include <fmt/format.h>
#include <gridtour/read.hpp>
#include <gridtour/write.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "job/status.hpp"
#include "spelling.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gridtour::cli {
namespace {

constexpr double kQuietSeconds = 0.3;  // Quick work shows no progress.
constexpr std::size_t kUnservedListed = 20;
// Wrappers such as timeout(1) pass one Ctrl-C on twice.
constexpr std::chrono::milliseconds kEcho{100};

std::atomic<bool> interrupt_deferred{false};
std::atomic<bool> interrupt_seen{false};
std::atomic<std::chrono::steady_clock::duration> interrupt_time;

void on_interrupt(int signal) {
  std::signal(signal, on_interrupt);  // Some systems reset a handler when they call it.
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  if (!interrupt_seen) interrupt_time = now;
  interrupt_seen = true;
  if (interrupt_deferred && now - interrupt_time.load() <= kEcho) return;
  remove_unfinished_files();
  std::_Exit(kExitInterrupted);
}

#ifdef _WIN32
constexpr std::array kEndingSignals{SIGTERM};
#else
constexpr std::array kEndingSignals{SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGXFSZ};
#endif

void on_ending_signal(int signal) {
  remove_unfinished_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// A skipped target is no fault, so standard error does not hear of it.
bool is_fault(const Unserved& unserved) { return unserved.reason != Reason::skipped; }

bool is_proved(const Plan& plan, const Unserved& unserved) {
  if (plan.status == Status::unknown) return false;
  return unserved.reason != Reason::does_not_fit || plan.status == Status::infeasible;
}

std::string_view failure(bool is_sure) {
  return is_sure ? "cannot be served" : "could not be placed";
}

std::string describe_unserved(const Plan& plan, const Unserved& unserved) {
  std::string text = plan.group ? fmt::format("group {}: ", *plan.group) : "";
  text += fmt::format("target {}", unserved.target);
  if (!unserved.name.empty()) text += fmt::format(" ({})", unserved.name);
  text += fmt::format(" {}: {}", failure(is_proved(plan, unserved)), name_of(unserved.reason));
  if (!unserved.hint.empty()) text += fmt::format("; {}", in_options(unserved.hint));
  return text;
}

/// Empty unless the search gave up on one of the plans.
std::string none_found_line(std::span<const Plan> plans) {
  const auto count = std::ranges::count(plans, Status::unknown, &Plan::status);
  if (count == 0) return "";
  const std::string groups = fmt::format(" for {} of {} groups", count, plans.size());
  return fmt::format("gridtour: no plan was found{}, though one may exist\n",
                     plans.size() > 1 ? groups : "");
}

}  // namespace

Interrupts::Interrupts() : previous_(std::signal(SIGINT, on_interrupt)) {
  for (const int signal : kEndingSignals) {
    const auto previous = std::signal(signal, on_ending_signal);
    if (previous == SIG_DFL) {
      taken_.push_back(signal);
    } else {
      std::signal(signal, previous);  // As under nohup, which has it ignored.
    }
  }
}

Interrupts::~Interrupts() {
  std::signal(SIGINT, previous_);
  for (const int signal : taken_) std::signal(signal, SIG_DFL);
  interrupt_deferred = false;
  interrupt_seen = false;
}

const std::atomic<bool>* Interrupts::defer() {
  interrupt_deferred = true;
  return &interrupt_seen;
}

bool Interrupts::happened() { return interrupt_seen; }

ProgressLine::ProgressLine(std::optional<double> time_limit) : time_limit_(time_limit) {}

ProgressLine::~ProgressLine() {
  if (width_ > 0) std::cerr << fmt::format("\r{:{}}\r", "", width_);
}

bool ProgressLine::is_visible() {
  constexpr int kStandardError = 2;
  return isatty(kStandardError) != 0;
}

void ProgressLine::show(const Progress& progress) {
  if (progress.seconds < kQuietSeconds) return;
  std::string line = fmt::format("{:.1f} s", progress.seconds);
  if (progress.jobs > 1)
    line += fmt::format(", {} of {} groups", progress.jobs_done, progress.jobs);
  if (progress.cost) line += fmt::format(", cost {:.9g}", *progress.cost);
  if (progress.lower_bound) line += fmt::format(", bound {:.9g}", *progress.lower_bound);
  if (time_limit_) {
    line += fmt::format(", {:.0f} s left", std::max(0.0, *time_limit_ - progress.seconds));
  }
  if (Interrupts::happened()) line += ", stopping";
  width_ = std::max(width_, line.size());
  std::cerr << fmt::format("\r{:{}}", line, width_);
}

void WarningLog::warn(const std::string& warning) {
  if (warned_.insert(warning).second)
    std::cerr << "gridtour: warning: " + in_options(warning) + '\n';
}

void WarningLog::warn(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) warn(warning);
}

std::string unserved_list(std::span<const Plan> plans) {
  std::string text = none_found_line(plans);
  std::size_t count = 0;
  for (const Plan& plan : plans) {
    for (const Unserved& unserved : plan.unserved) {
      if (is_fault(unserved) && ++count <= kUnservedListed)
        text += "gridtour: " + describe_unserved(plan, unserved) + '\n';
    }
  }
  if (count > kUnservedListed) {
    text += fmt::format("gridtour: and {} more; the plan lists all\n", count - kUnservedListed);
  }
  if (std::ranges::any_of(plans, fails_for_targets)) {
    text += "gridtour: --allow-unserved leaves such targets out\n";
  }
  return text;
}

std::string unserved_summary(std::span<const Plan> plans) {
  std::set<Reason> reasons;
  bool is_sure = true;
  std::size_t count = 0;
  for (const Plan& plan : plans) {
    for (const Unserved& unserved : plan.unserved) {
      if (!is_fault(unserved)) continue;
      ++count;
      reasons.insert(unserved.reason);
      is_sure = is_sure && is_proved(plan, unserved);
    }
  }
  if (count == 0) return none_found_line(plans);
  std::string causes;
  for (const Reason reason : reasons) {
    causes += fmt::format("{}{}", causes.empty() ? "" : ", ", name_of(reason));
  }
  return none_found_line(plans) +
         fmt::format("gridtour: {} target{} {}: {}{}\n", count, count == 1 ? "" : "s",
                     failure(is_sure), causes,
                     std::ranges::any_of(plans, fails_for_targets) ? "; see --allow-unserved" : "");
}

}  // namespace gridtour::cli
