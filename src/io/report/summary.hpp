#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <iosfwd>
#include <span>

namespace gridtour::io {

/// The report's last lines: counts, the cost, and times. There is a job for each plan, and at least
/// one plan has routes.
void write_summary(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans);

}  // namespace gridtour::io
