#include "io/json/json_count.hpp"

#include <algorithm>

namespace gridtour::io {
namespace {

/// The offset of the mark that closes a quotation, or else the text's size.
std::size_t closing_quote(std::string_view json, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
  return std::min(at, json.size());
}

/// `json` begins just within the list.
std::int64_t items_until_close(std::string_view json) {
  const std::size_t first = json.find_first_not_of(" \t\r\n");
  if (first == json.npos || json[first] == ']') return 0;
  std::int64_t items = 1;
  std::int64_t depth = 0;
  for (std::size_t at = first; at < json.size() && depth >= 0; ++at) {
    const char letter = json[at];
    if (letter == '"') at = closing_quote(json, at);
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
    if (letter == ',' && depth == 0) ++items;
  }
  return items;
}

}  // namespace

std::int64_t list_length(std::string_view json, std::string_view key) {
  std::int64_t depth = 0;
  std::string_view last_text;  // Just before a member's list, this is its key.
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char letter = json[at];
    if (letter == '"') {
      const std::size_t end = closing_quote(json, at);
      last_text = json.substr(at + 1, end - at - 1);
      at = end;
    }
    if (letter == '[' && depth == 1 && last_text == key)
      return items_until_close(json.substr(at + 1));
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
  }
  return 0;
}

}  // namespace gridtour::io
