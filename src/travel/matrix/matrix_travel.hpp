#pragma once

#include <gridtour/job.hpp>

#include "travel/travel.hpp"

namespace gridtour {

/// Travel by distances that were stored from another, whose units and properties it keeps.
std::unique_ptr<Travel> matrix_travel(CostMatrix costs, const Travel& like);

/// Node k of the travel is row `rows[k]` of the matrix.
std::unique_ptr<Travel> matrix_travel(const Matrix& matrix, std::span<const int> rows,
                                      double horizon = 0);

}  // namespace gridtour
