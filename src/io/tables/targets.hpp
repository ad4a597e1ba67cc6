// Text has been through `decoded`; the caller adds the file's name to errors.
#pragma once

#include <gridtour/read.hpp>

#include <string_view>

namespace gridtour::io {

void parse_targets(std::string_view text, Job& job, const ReadOptions& options);

}  // namespace gridtour::io
