// What a solution leaves out, and whether it had to.
#pragma once

#include <gridtour/plan.hpp>

#include <vector>

#include "compile/context.hpp"
#include "problem/solution.hpp"

namespace gridtour {

struct Shortfall {
  std::vector<Unserved> unserved{};
  bool has_required = false;  ///< Some of them are not optional.
  bool is_certain = false;    ///< It is proved that no solution serves every required task.
  bool is_least = true;       ///< It is proved that none serves more.
};

Shortfall shortfall_of(const Context& context, const Solution& solution, Strategy strategy);

}  // namespace gridtour
