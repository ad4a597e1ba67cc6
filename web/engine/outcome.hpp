// What the page shows of plans: the summary, the stops that are not served, and the routes' lines.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <functional>
#include <span>

#include "requests.hpp"

namespace gridtour::web {

/// The line of the table that gave a group's target; 0 if there is none.
using LineOf = std::function<std::size_t(std::size_t group, int target)>;

Message outcome_of(std::span<const Job> jobs, std::span<const Plan> plans, const LineOf& line_of);

}  // namespace gridtour::web
