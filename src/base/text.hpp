// Names as people type them.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gridtour {

std::string_view trimmed(std::string_view text);

/// The form in which names are compared: no outer spaces, and lower case.
std::string folded(std::string_view text);

/// The known name that `name` is likeliest a slip for; empty if none is near.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known);

}  // namespace gridtour
