// Branch and bound on the assignment relaxation (Carpaneto and Toth, 1980): each branch bans one
// arc of a loop, and keeps those before it. A branch takes a few microseconds, and most pick lists
// in one-way aisles need under a hundred. It stalls where costs are nearly the same both ways.
#pragma once

#include "order/tsp/proof/prove.hpp"

namespace gridtour::atsp {

inline constexpr int kMostNodesForLoops = 64;

/// The task is as for `prove_directed`. Its costs are reduced, so that `successors` cost 0.
Proof prove_by_loops(const ProofTask& task, Cost offset, std::span<const int> successors,
                     int most_branches);

}  // namespace gridtour::atsp
