// Files to text, and the wording that all readers' errors share.
#pragma once

#include <fmt/format.h>
#include <gridtour/error.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace gridtour::io {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw InputError(fmt::format(cause, std::forward<Args>(args)...));
}

/// Runs `read`, and puts `where` (a file or a key) before the message of its InputError.
template <class Read>
auto within(std::string_view where, Read&& read) {
  try {
    return read();
  } catch (const InputError& error) {
    refuse("{}: {}", where, error.what());
  }
}

/// Runs `read`, and puts the line's number before the message of its InputError.
template <class Read>
auto on_line(std::size_t line, Read&& read) {
  try {
    return read();
  } catch (const InputError& error) {
    refuse("line {}: {}", line, error.what());
  }
}

/// What messages call a file.
std::string source_name(const std::filesystem::path& path);
/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

std::string read_bytes(const std::filesystem::path& path);
/// As UTF-8, with no byte-order mark, and with "\n" for every line end.
std::string decoded(std::string bytes, const std::string& encoding);
std::string read_text(const std::filesystem::path& path, const std::string& encoding);

bool is_ascii(std::string_view text);

/// The line, from 1, that holds this offset.
std::size_t line_at(std::string_view text, std::size_t offset);

/// Whether a byte of UTF-8 is the second or a later one of its letter.
constexpr bool continues_letter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Users' text for a terminal: short, and with no control characters.
std::string printable(std::string_view text);
/// The same, in quotation marks.
std::string in_quotes(std::string_view text);

}  // namespace gridtour::io
