#pragma once

#include <gridtour/job.hpp>

#include "travel/travel.hpp"

namespace gridtour {

/// Travel by stored distances: a benchmark's own, or those of a job small enough to have them all.
std::unique_ptr<Travel> matrix_travel(CostMatrix costs, const Units& units);

/// Node k of the travel is row `rows[k]` of the matrix.
std::unique_ptr<Travel> matrix_travel(const Matrix& matrix, std::span<const int> rows);

}  // namespace gridtour
