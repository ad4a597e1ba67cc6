#pragma once

#include <gridtour/job.hpp>

#include <vector>

namespace gridtour {

/// The indices of all targets, in the order that `given` follows: by `sequence`, then those with
/// none, and in input order among equals. Empty if no target has one.
std::vector<int> given_sequence(const Job& job);

}  // namespace gridtour
