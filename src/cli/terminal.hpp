// What goes on beside the results: Ctrl-C, the progress line and warnings.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <atomic>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace gridtour::cli {

inline constexpr int kExitInterrupted = 130;

/// While it lives, Ctrl-C ends the process at once, except for the first one after `defer`.
/// Neither that nor a signal such as SIGTERM leaves a half-written file.
class Interrupts {
 public:
  Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  /// Returns the flag that the next Ctrl-C sets.
  static const std::atomic<bool>* defer();
  [[nodiscard]] static bool happened();

 private:
  void (*previous_)(int);
  std::vector<int> taken_;  ///< The other signals that it handles.
};

/// One line on standard error, rewritten in place and wiped at the end. Only a terminal gets it.
class ProgressLine {
 public:
  explicit ProgressLine(std::optional<double> time_limit);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  [[nodiscard]] static bool is_visible();
  void show(const Progress& progress);

 private:
  std::optional<double> time_limit_;
  std::size_t width_ = 0;
};

/// Tells standard error of warnings, each once.
class WarningLog {
 public:
  void warn(const std::string& warning);
  void warn(std::span<const std::string> warnings);

 private:
  std::set<std::string> warned_;
};

/// For standard error, the targets that plans leave out, but for skipped ones: a line for each, or
/// one line for all.
std::string unserved_list(std::span<const Plan> plans);
std::string unserved_summary(std::span<const Plan> plans);

}  // namespace gridtour::cli
