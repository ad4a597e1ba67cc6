// The limits that the readers and the planner both enforce. Each check returns its argument, or
// throws an InputError that gives only the cause.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridtour {

double checked_coordinate(double value);
/// A load or a capacity. `what` names it in the error.
double checked_load(double value, std::string_view what);
std::int64_t checked_count(std::int64_t count, std::int64_t limit, std::string_view things);

}  // namespace gridtour
