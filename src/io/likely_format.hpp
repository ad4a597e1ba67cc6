// What a file that was refused seems to be. This only words the message: no file is read by a
// guess.
#pragma once

#include <gridtour/read.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace gridtour::io {

/// The first lines of a file, which are enough to tell its format.
std::string head_of(std::string_view bytes);

std::optional<Format> likely_format(std::string_view head);

/// Says how to read a file that failed as `tried`. Returns if it seems to have no other format.
void refuse_other_format(std::string_view head, std::optional<Format> tried);
/// The same for a file that failed as a table of targets.
void refuse_other_than_table(std::string_view head);

}  // namespace gridtour::io
