#include "job/mentions.hpp"

#include <algorithm>

#include "job/keys.hpp"

namespace gridtour {
namespace {

bool can_be_mentioned(std::string_view name) {
  return find_key<Job, Options>(name) != nullptr || std::ranges::count(kOtherMentions, name) > 0;
}

/// Where the quotation that opens at `first` closes, or else `first`. Its text may hold marks of
/// its own, as 6" does, so only those at the edge of a word count.
std::size_t quotation_end(std::string_view message, std::size_t first) {
  if (first > 0 && message[first - 1] != ' ') return first;
  for (std::size_t last = first; (last = message.find('"', last + 1)) != message.npos;) {
    const std::string_view next = message.substr(last + 1, 1);
    if (std::string_view(" ,;:.)").find(next) != message.npos) return last;
  }
  return first;
}

}  // namespace

std::string respelled(std::string_view message, const Spelling& spelling) {
  if (!spelling) return std::string(message);
  std::string text;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = message.find_first_of("\"`", at)) != message.npos; ++at) {
    if (message[at] == '"') {
      at = quotation_end(message, at);
      continue;
    }
    const std::size_t last = message.find('`', at + 1);
    if (last == message.npos) break;
    const std::string_view inside = message.substr(at + 1, last - at - 1);
    const std::string_view name = inside.substr(0, inside.find('='));
    if (!can_be_mentioned(name)) continue;
    text += message.substr(copied, at - copied);
    text += spelling({name, inside.substr(std::min(name.size() + 1, inside.size())),
                      message.substr(last + 1).starts_with(':')});
    at = last;
    copied = last + 1;
  }
  return text.append(message.substr(copied));
}

}  // namespace gridtour
