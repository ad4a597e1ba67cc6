// What a solution leaves out, and whether it had to.
#pragma once

#include <gridtour/plan.hpp>

#include <vector>

#include "compile/context.hpp"
#include "problem/solution.hpp"

namespace gridtour {

struct Shortfall {
  std::vector<Unserved> unserved{};
  bool is_certain = false;  ///< It is proved that no solution serves every task.
  bool is_least = true;     ///< It is proved that none serves more.
};

Shortfall shortfall_of(const Context& context, const Solution& solution);

}  // namespace gridtour
