#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace gridtour::io {

/// Whatever its letter case, and with _ for -. The error lists the names.
std::size_t index_among(std::span<const std::string_view> names, std::string_view name);

}  // namespace gridtour::io
