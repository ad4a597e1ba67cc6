#pragma once

#include <optional>

#include "compile/context.hpp"

namespace gridtour {

/// A bound from a few searches and a spanning tree, in about linear time. Distances must be
/// symmetric.
std::optional<Cost> simple_bound(const Context& context, const Budget& budget);

}  // namespace gridtour
