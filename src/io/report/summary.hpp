#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridtour::io {

struct SummaryLine {
  std::string_view label;
  std::string text;
};

/// The report's last lines: counts, the cost, and times. There is a job for each plan, and at least
/// one plan has routes.
std::vector<SummaryLine> summary_of(std::span<const Job> jobs, std::span<const Plan> plans);
void write_summary(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);

}  // namespace gridtour::io
