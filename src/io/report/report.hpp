#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <iosfwd>
#include <span>

#include "job/mentions.hpp"

namespace gridtour::io {

/// `write_report` for a front door. To respell the finished text would touch users' names too.
void write_spelled_report(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans,
                          const Spelling& spelling);

}  // namespace gridtour::io
