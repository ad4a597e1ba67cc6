#pragma once

#include <optional>

#include "compile/context.hpp"

namespace gridtour {

/// For loads that need several trips: the better of the flow bound and `simple_bound`. Absent if
/// the time does not allow a look at all pairs. Distances must be symmetric.
std::optional<Cost> load_bound(const Context& context, const Budget& budget);

}  // namespace gridtour
