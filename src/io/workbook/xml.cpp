#include "io/workbook/xml.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <charconv>
#include <new>
#include <optional>
#include <span>
#include <utility>

#include "io/text/input.hpp"
#include "io/workbook/archive.hpp"

namespace gridtour::io::xml {
namespace {

bool has_local_name(std::string_view full, std::string_view name) {
  return full.ends_with(name) &&
         (full.size() == name.size() || full[full.size() - name.size() - 1] == ':');
}

void parse(std::span<char> bytes, pugi::xml_document& tree, bool is_fragment) {
  const auto begins_item = [](char letter) { return letter == '<' || letter == '='; };
  if (std::ssize(bytes) > limits::kXmlItems &&
      std::ranges::count_if(bytes, begins_item) > limits::kXmlItems) {
    refuse(
        "the workbook has more than the limit of {} tags and attributes in one place; save the "
        "sheet as CSV UTF-8",
        limits::kXmlItems);
  }
  // A run of rich text may be one space.
  constexpr unsigned kOptions = pugi::parse_default | pugi::parse_ws_pcdata_single;
  const pugi::xml_parse_result result = tree.load_buffer_inplace(
      bytes.data(), bytes.size(), is_fragment ? kOptions | pugi::parse_fragment : kOptions,
      is_fragment ? pugi::encoding_utf8 : pugi::encoding_auto);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) refuse_damaged("its XML is not well formed");
}

/// Where an element's content lies in the text.
struct Content {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string prefix{};  ///< Of its name, with the colon.
};

/// Nothing if the element is empty, or the text is not plain UTF-8 in which tags can be searched.
std::optional<Content> content_of(std::string_view text, std::string_view name) {
  const std::string_view declaration = text.substr(0, text.find('>'));
  const bool names_other_encoding = declaration.find("8859") != text.npos;
  const std::size_t last = text.rfind(fmt::format("{}>", name));
  if (names_other_encoding || last == text.npos || text.find("<!") != text.npos) return {};
  const std::size_t end = text.rfind('<', last);
  if (end == text.npos || text[end + 1] != '/' || last < end + 2) return {};
  const std::string_view prefix = text.substr(end + 2, last - end - 2);
  const std::size_t begin = text.find('>', text.find(fmt::format("<{}{}", prefix, name)));
  if (begin >= end) return {};
  return Content{begin + 1, end, std::string(prefix)};
}

/// The UTF-16 unit of the _xHHHH_ that the text begins with, if it does.
std::optional<char32_t> escaped_unit(std::string_view text) {
  if (text.size() < 7 || !text.starts_with("_x") || text[6] != '_') return {};
  unsigned unit = 0;
  if (std::from_chars(&text[2], &text[6], unit, 16).ptr != &text[6]) return {};
  return unit;
}

void append_utf8(std::string& text, char32_t letter) {
  const int further = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
  const unsigned lead = further == 0 ? 0 : 0xFF80U >> further;
  text += static_cast<char>(lead | letter >> (6 * further));
  for (int left = further; left-- > 0;)
    text += static_cast<char>(0x80 | (letter >> (6 * left) & 0x3F));
}

}  // namespace

bool is(Node node, std::string_view name) { return has_local_name(node.name(), name); }

Node child(Node node, std::string_view name) {
  Node each = node.first_child();
  while (each && !is(each, name)) each = each.next_sibling();
  return each;
}

std::string_view attribute(Node node, std::string_view name) {
  for (auto each = node.first_attribute(); each; each = each.next_attribute()) {
    const std::string_view full = each.name();
    if (has_local_name(full, name) && !full.starts_with("xmlns")) return each.value();
  }
  return "";
}

bool flag(Node node, std::string_view name) {
  const std::string_view value = attribute(node, name);
  return value == "1" || value == "true";
}

std::string unescaped(std::string_view text) {
  constexpr std::size_t kEscape = 7;
  std::string plain;
  for (std::size_t at = 0; (at = text.find("_x")) != text.npos;) {
    plain += text.substr(0, at);
    text.remove_prefix(at);
    std::optional<char32_t> letter = escaped_unit(text);
    text.remove_prefix(letter ? kEscape : 1);
    if (const char32_t low = escaped_unit(text).value_or(0);
        letter && *letter >> 10 == 0x36 && low >> 10 == 0x37) {
      letter = 0x10000 + ((*letter & 0x3FF) << 10 | (low & 0x3FF));
      text.remove_prefix(kEscape);
    }
    // Half a surrogate pair is no letter, and no other reader lets a zero through.
    if (letter && (*letter == 0 || *letter >> 11 == 0x1B)) letter = U'\uFFFD';
    append_utf8(plain, letter.value_or('_'));
  }
  return plain += text;
}

std::string text(Node node) {
  std::string joined;
  for (Node piece = node.first_child(); piece; piece = piece.next_sibling())
    joined += piece.value();
  if (joined.find("_x") != joined.npos) return unescaped(joined);
  return joined;
}

std::string rich_text(Node item) {
  std::string joined = text(child(item, "t"));
  for_each_child(item, "r", [&](Node run) { joined += text(child(run, "t")); });
  return joined;
}

Part::Part(std::string bytes) : bytes_(std::move(bytes)) { parse(bytes_, tree_, false); }

Part::Part(std::string bytes, std::string_view list, std::string_view item,
           const std::function<void(Node)>& take)
    : bytes_(std::move(bytes)) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  if (const std::optional<Content> content = content_of(bytes_, list)) {
    const std::string closing = fmt::format("</{}{}>", content->prefix, item);
    for (std::size_t at = content->begin; at < content->end;) {
      const std::size_t found = bytes_.find(closing, at + kPieceBytes);
      const std::size_t end = found < content->end ? found + closing.size() : content->end;
      parse(std::span(bytes_).subspan(at, end - at), tree_, true);
      for_each_child(tree_, item, take);
      at = end;
    }
    bytes_.erase(content->begin, content->end - content->begin);
  }
  parse(bytes_, tree_, false);
  for_each_child(is(root(), list) ? root() : child(root(), list), item, take);
}

}  // namespace gridtour::io::xml
