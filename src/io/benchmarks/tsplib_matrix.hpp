#pragma once

#include <gridtour/job.hpp>

#include <string_view>

#include "io/text/scanner.hpp"

namespace gridtour::io {

/// Reads an EDGE_WEIGHT_SECTION. `layout` is the EDGE_WEIGHT_FORMAT, in lower case. With
/// `has_precedence`, an entry may also be -1.
Matrix read_tsplib_matrix(Scanner& scanner, std::string_view layout, int size, bool has_precedence);

}  // namespace gridtour::io
