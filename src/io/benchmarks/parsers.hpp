// Whole jobs in others' formats.
// Text has been through `decoded`; the caller adds the file's name to errors.
#pragma once

#include <gridtour/read.hpp>

#include <string_view>

namespace gridtour::io {

Job parse_tsplib(std::string_view text);
Job parse_puzzle(Puzzle puzzle, std::string_view text);

}  // namespace gridtour::io
