// One of Tiled's files, in XML or JSON. The two mostly share their names, so one reader serves
// both.
#pragma once

#include <gridtour/map.hpp>
#include <pugixml.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/json/json.hpp"

namespace gridtour::io::tiled {

/// An XML element or a JSON object, which its Document owns. A null one has nothing in it.
struct Element {
  pugi::xml_node node{};
  const Json* json = nullptr;

  explicit operator bool() const { return json != nullptr || !node.empty(); }

  /// Empty if it is absent.
  [[nodiscard]] std::string_view text(const char* key) const;
  [[nodiscard]] std::optional<double> number(const char* key) const;
  /// Refuses one that is absent, or is not from `least` to `most`.
  [[nodiscard]] std::int64_t whole(const char* key, std::int64_t least, std::int64_t most) const;
  [[nodiscard]] bool flag(const char* key) const;
  /// Two numbers, each 0 if it is absent.
  [[nodiscard]] Point point(const char* x, const char* y) const;
  /// Tiled 1.9 wrote "class", and other versions write "type".
  [[nodiscard]] std::string_view class_name() const;

  [[nodiscard]] Element child(const char* key) const;
  /// The elements with this tag, or with any if it is empty; in JSON, the list under `key`.
  [[nodiscard]] std::vector<Element> children(std::string_view tag, const char* key) const;
};

class Document {
 public:
  explicit Document(std::string_view text);

  [[nodiscard]] Element root() const { return {tree_.document_element(), json_.get()}; }
  /// The numbers of the next list of tiles in a JSON level. Take each list, in the file's order.
  std::span<const std::uint32_t> take_tiles(std::size_t count);
  void require_all_taken() const;

 private:
  void parse_xml(std::string_view text);
  void parse_with_tiles(std::string_view text);

  pugi::xml_document tree_;
  std::unique_ptr<const Json> json_;
  std::vector<std::uint32_t> tiles_;  // Streamed, since a Json takes many times their memory.
  std::size_t taken_ = 0;
};

/// A tile's 32 bits, which some tools write signed.
std::uint32_t checked_tile(double number);

}  // namespace gridtour::io::tiled
