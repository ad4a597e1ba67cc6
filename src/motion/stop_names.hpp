#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <span>

namespace gridtour {

/// Gives the start, end and depot stops of each agent's route the names that the job gave them by.
void name_stops(const Job& job, std::span<Route> routes);

}  // namespace gridtour
