#pragma once

#include <cstdint>
#include <string_view>

namespace gridtour::io {

/// The number of items in the list at `key` of a JSON object, without parsing or checking them.
/// 0 if there is no such list.
std::int64_t list_length(std::string_view json, std::string_view key);

}  // namespace gridtour::io
