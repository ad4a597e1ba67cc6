// Numbers in text. Errors give only the cause.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gridtour::io {

/// The number that is the whole text, which may be infinite or NaN.
std::optional<double> to_number(std::string_view text);

/// The text with a point for each comma.
std::string with_decimal_point(std::string_view text);

/// A finite number. `what` names it in the error.
double parse_number(std::string_view text, std::string_view what);
std::int64_t parse_whole(std::string_view text, std::string_view what);

}  // namespace gridtour::io
