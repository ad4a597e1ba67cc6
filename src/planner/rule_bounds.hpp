// Bounds under rules. Each drops the rules that it cannot use, which can only lower the optimum.
#pragma once

#include <optional>

#include "compile/context.hpp"

namespace gridtour {

/// Of the same tasks with no rule and no tie.
std::optional<Cost> unruled_bound(const Context& context, const Budget& budget);

/// For `Solution::exact_bound`, where there are prizes or the objective is `finish`.
double exact_bound(const Context& context, const Budget& budget);

}  // namespace gridtour
