// TSPLIB's sequential ordering problems: a path from the first node to the last, with precedence.
#pragma once

#include <gridtour/job.hpp>

#include <string_view>

#include "io/text/scanner.hpp"

namespace gridtour::io {

/// The job of an EDGE_WEIGHT_SECTION. `layout` is the EDGE_WEIGHT_FORMAT, in lower case.
Job read_sop_section(Scanner& scanner, std::string_view layout, int size);

}  // namespace gridtour::io
