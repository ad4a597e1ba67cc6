// The library's keys, as the command's options.
#pragma once

#include <string>
#include <string_view>

#include "job/mentions.hpp"

namespace gridtour::cli {

/// "--time-limit" for "time_limit".
std::string option_for(std::string_view key);

std::string as_option(const Mention& mention);

inline std::string in_options(std::string_view message) { return respelled(message, as_option); }

}  // namespace gridtour::cli
