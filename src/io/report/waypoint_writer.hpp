#pragma once

#include <gridtour/job.hpp>

#include <cstddef>

namespace gridtour::io {

/// Throws InputError unless the job's plan would fit a waypoint file.
void require_one_robot(const Job& job, std::size_t groups = 1);

}  // namespace gridtour::io
