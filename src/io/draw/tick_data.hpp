// What the replay page needs under `avoid`, as the JSON members that page/ticks.js describes. Each
// begins with a comma, and is empty in any other job.
#pragma once

#include <gridtour/plan.hpp>

#include <cstddef>
#include <string>

#include "io/text/stays.hpp"

namespace gridtour::draw {

std::string plan_tick_data(const Stays& stays);
std::string route_tick_data(const Stays& stays, std::size_t agent, const Route& route);

}  // namespace gridtour::draw
