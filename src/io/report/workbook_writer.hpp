#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <filesystem>
#include <span>

namespace gridtour::io {

/// The summary, the trips, the orders, the stops and what was left out, a sheet each. There is a
/// job for each plan. Errors give only the cause.
void write_workbook(const std::filesystem::path& path, std::span<const Job> jobs,
                    std::span<const Plan> plans);

}  // namespace gridtour::io
