// A layer's data from base64, and from zlib, gzip or zstd.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridtour::io::tiled {

std::string from_base64(std::string_view text);

/// Memory is taken as the data comes, and unpacking is refused once it passes `most` bytes.
std::string unpacked(std::string bytes, std::string_view compression, std::size_t most);

}  // namespace gridtour::io::tiled
