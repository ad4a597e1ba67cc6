#pragma once

#include <gridtour/job.hpp>

#include <string_view>

#include "io/text/scanner.hpp"

namespace gridtour::io {

/// Reads an EDGE_WEIGHT_SECTION. `layout` is the EDGE_WEIGHT_FORMAT, in lower case.
Matrix read_tsplib_matrix(Scanner& scanner, std::string_view layout, int size);

}  // namespace gridtour::io
