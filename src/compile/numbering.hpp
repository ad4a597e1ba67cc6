#pragma once

#include "compile/compile.hpp"
#include "compile/locator.hpp"

namespace gridtour {

/// Replaces the sites in a problem by nodes. Sites below `mergeable` that coincide become one node.
/// Nodes are numbered along a Z curve, so that near ones lie near in memory.
/// `nodes` is room to work in, which the caller keeps from one problem to the next.
void number_nodes(const Locator& locator, int mergeable, std::vector<int>& nodes,
                  CompiledJob& compiled);

}  // namespace gridtour
