#include "io/report/figures.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/text/wording.hpp"
#include "job/times.hpp"

namespace gridtour::io {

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

std::string length_text(const Job& job, double cost) { return amount(cost).append(unit_of(job)); }

std::string objective_text(const Job& job, double cost) {
  if (job.objective == Objective::finish) return time_text(cost, job.clock_times);
  return job.objective == Objective::prize ? amount(cost) : length_text(job, cost);
}

std::string quality(const Job& job, bool optimal, double cost, std::optional<double> bound) {
  if (optimal) return "optimal";
  return bound && *bound > 0 ? bound_phrase(job, cost, *bound) : "not proved optimal";
}

}  // namespace gridtour::io
