// Strong branching on whether a tour crosses a set's border twice, or four times and more
// (Clochard and Naddef, 1993). A set of two nodes forces or bans their edge.
#pragma once

#include <array>
#include <optional>

#include "order/tsp/proof/relaxation.hpp"

namespace gridtour::proof {

/// Two cuts, one of which every tour obeys.
using Split = std::array<CutPtr, 2>;

/// For a programme just solved, which it trims and leaves unsolved.
/// Nothing if the solution is whole and the branch has forced all of its edges.
std::optional<Split> choose_split(Relaxation& relaxation, const ProofState& state);

}  // namespace gridtour::proof
