// Text has been through `decoded`; the caller adds the file's name to errors.
#pragma once

#include <gridtour/read.hpp>

#include <string_view>
#include <vector>

namespace gridtour::io {

std::vector<Plan> parse_plans(std::string_view text);

}  // namespace gridtour::io
