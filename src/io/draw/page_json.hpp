// JSON that is safe inside a script element, written in pieces.
#pragma once

#include <fmt/format.h>
#include <gridtour/map.hpp>

#include <cmath>
#include <iterator>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

namespace gridtour::draw {

class PageJson {
 public:
  explicit PageJson(std::ostream& out) : out_(out) {}

  /// For markup and numbers. Users' text goes through `text`.
  template <class... Values>
  void add(fmt::format_string<Values...> pattern, Values&&... values) {
    constexpr std::size_t kPiece = 1 << 16;
    fmt::format_to(std::back_inserter(buffer_), pattern, std::forward<Values>(values)...);
    if (buffer_.size() > kPiece) flush();
  }

  /// Begins a member of an object, other than its first.
  PageJson& key(std::string_view name) {
    add(R"(,"{}":)", name);
    return *this;
  }

  /// `write_item` is called with each index.
  template <class Write>
  void list(std::size_t count, const Write& write_item) {
    buffer_ += '[';
    for (std::size_t k = 0; k < count; ++k) {
      if (k > 0) buffer_ += ',';
      write_item(k);
    }
    buffer_ += ']';
  }

  /// `write_item` is called with each item.
  template <class Items, class Write>
  void list_of(const Items& items, const Write& write_item) {
    list(items.size(), [&](std::size_t k) { write_item(items[k]); });
  }

  /// With no '<' in it, no text can end the script element that holds it.
  void text(std::string_view value) {
    buffer_ += '"';
    for (const char byte : value) {
      if (byte == '"' || byte == '\\' || byte == '<' || static_cast<unsigned char>(byte) < ' ') {
        add("\\u{:04x}", static_cast<int>(byte));
      } else {
        buffer_ += byte;
      }
    }
    buffer_ += '"';
  }

  /// As x,y.
  void coordinates(Point point) {
    constexpr double kSteps = 1e4;
    add("{},{}", std::round(point.x * kSteps) / kSteps, std::round(point.y * kSteps) / kSteps);
  }

  /// Call this last.
  void flush() {
    out_ << buffer_;
    buffer_.clear();
  }

 private:
  std::ostream& out_;
  std::string buffer_;
};

}  // namespace gridtour::draw
