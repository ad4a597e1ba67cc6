#include "io/tiled/document.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>
#include <new>
#include <string>

#include "base/text.hpp"
#include "io/text/numbers.hpp"

namespace gridtour::io::tiled {

std::string_view Element::text(const char* key) const {
  if (json == nullptr) return node.attribute(key).value();
  const Json* const value = json->find(key);
  return value == nullptr ? std::string_view() : value->text();
}

std::optional<double> Element::number(const char* key) const {
  if (json != nullptr) {
    const Json* const value = json->find(key);
    return value == nullptr ? std::nullopt : std::optional(value->number());
  }
  if (text(key).empty()) return std::nullopt;
  return parse_number(trimmed(text(key)), key);
}

std::int64_t Element::whole(const char* key, std::int64_t least, std::int64_t most) const {
  const std::optional<double> value = number(key);
  if (!value) refuse("\"{}\" is missing", key);
  if (*value != std::floor(*value) || *value < static_cast<double>(least) ||
      *value > static_cast<double>(most)) {
    refuse("\"{}\" is {}, and not a whole number from {} to the limit of {}", key, *value, least,
           most);
  }
  return static_cast<std::int64_t>(*value);
}

bool Element::flag(const char* key) const {
  if (json == nullptr) return node.attribute(key).as_bool();
  const Json* const value = json->find(key);
  return value != nullptr && value->boolean();
}

Point Element::point(const char* x, const char* y) const {
  return {number(x).value_or(0), number(y).value_or(0)};
}

std::string_view Element::class_name() const {
  return text("class").empty() ? text("type") : text("class");
}

Element Element::child(const char* key) const {
  return {node.child(key), json == nullptr ? nullptr : json->find(key)};
}

std::vector<Element> Element::children(std::string_view tag, const char* key) const {
  std::vector<Element> found;
  for (const pugi::xml_node each : node.children()) {
    if (tag.empty() || tag == each.name()) found.push_back({.node = each});
  }
  // Before Tiled 1.2, a tileset's tiles were an object, with nothing that is needed here.
  if (const Json* list = child(key).json; list != nullptr && !list->is(Json::Kind::object)) {
    for (const Json& item : list->items()) found.push_back({.json = &item});
  }
  return found;
}

Document::Document(std::string_view text) {
  if (trimmed(text).empty()) refuse("the file is empty");
  trimmed(text).starts_with('{') ? parse_with_tiles(text) : parse_xml(text);
}

void Document::parse_xml(std::string_view text) {
  const auto begins_item = [](char letter) { return letter == '<' || letter == '='; };
  if (std::ranges::count_if(text, begins_item) > limits::kXmlItems) {
    refuse("there are more tags and attributes than the limit of {}; save the layers as CSV",
           limits::kXmlItems);
  }
  const pugi::xml_parse_result result =
      tree_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!result) {
    refuse("line {}: not valid XML, or cut short: {}",
           line_at(text, std::min(static_cast<std::size_t>(result.offset), text.size())),
           folded(result.description()));
  }
}

void Document::parse_with_tiles(std::string_view text) {
  std::vector<std::string> paths;
  std::string layer;
  for (std::int64_t depth = 0; depth < limits::kJsonDepth; depth += 2) {
    layer += "/layers/*";
    paths.push_back(layer + "/data");
    paths.push_back(layer + "/chunks/*/data");
  }
  const auto take = [this](const Json& item) {
    const double number = item.number();
    tiles_.push_back(item.checked([&] { return checked_tile(number); }));
  };
  std::vector<JsonStream> streams;
  streams.reserve(paths.size());
  for (const std::string& path : paths) streams.push_back({path, take});
  json_ = parse_json(text, streams);
}

std::span<const std::uint32_t> Document::take_tiles(std::size_t count) {
  if (count > tiles_.size() - taken_) refuse("a list of tiles is out of place");
  taken_ += count;
  return std::span(tiles_).subspan(taken_ - count, count);
}

void Document::require_all_taken() const {
  if (taken_ != tiles_.size()) refuse("a list of tiles belongs to no tile layer");
}

std::uint32_t checked_tile(double number) {
  if (number < INT32_MIN || number > UINT32_MAX || number != std::floor(number)) {
    refuse("the tile {} is not a whole number of 32 bits", number);
  }
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

}  // namespace gridtour::io::tiled
