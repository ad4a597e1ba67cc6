// Proves a directed tour with the undirected provers. Each node becomes two, one to arrive at and
// one to leave from, and every other edge costs so much more than theirs that a tour takes them all
// (Jonker and Volgenant, 1983).
#pragma once

#include "order/tsp/proof/prove.hpp"

namespace gridtour::atsp {

/// The task's costs are directed, and its tour avoids every kUnreachable arc. Its tolerance is a
/// share of `offset`, a bound that has been taken off every tour. Reduced costs keep the numbers
/// small.
Proof prove_directed(const ProofTask& task, Cost offset, const Budget& budget);

}  // namespace gridtour::atsp
