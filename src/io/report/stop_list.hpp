#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <span>

#include "io/report/row_writer.hpp"

namespace gridtour::io {

/// The stop list's header and rows. There is a job for each plan.
void write_stop_rows(RowWriter& rows, std::span<const Job> jobs, std::span<const Plan> plans);

}  // namespace gridtour::io
