#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "io/text/input.hpp"

namespace gridtour::io {

/// Takes words and lines from the front of a text.
class Scanner {
 public:
  /// White space always separates words.
  explicit Scanner(std::string_view text, std::string_view more_separators = {}) : text_(text) {
    for (const std::string_view letters : {std::string_view(" \t\n\r\v\f"), more_separators}) {
      for (const unsigned char letter : letters) separates_[letter] = true;
    }
  }

  /// Empty at the end of the text.
  std::string_view word() {
    skip_separators();
    if (at_end()) return {};
    taken_ = next_;
    while (!at_end() && !at_separator()) ++next_;
    return text_.substr(taken_, next_ - taken_);
  }

  /// What is left of this line, without its line end.
  std::string_view line() {
    taken_ = next_;
    const std::size_t end = std::min(text_.find('\n', next_), text_.size());
    next_ = std::min(end + 1, text_.size());
    return text_.substr(taken_, end - taken_);
  }

  void skip_separators() {
    while (!at_end() && at_separator()) ++next_;
  }

  /// Whether only separators are left on this line.
  bool at_line_end() {
    while (!at_end() && text_[next_] != '\n' && at_separator()) ++next_;
    return at_end() || text_[next_] == '\n';
  }

  [[nodiscard]] bool at_end() const { return next_ == text_.size(); }
  [[nodiscard]] std::string_view rest() const { return text_.substr(next_); }

  /// Runs `read`; its InputError gets the line of the last word or line that was taken.
  template <class Read>
  auto naming_line(Read&& read) {
    try {
      return read();
    } catch (const InputError& error) {
      refuse("line {}: {}", line_at(text_, taken_), error.what());
    }
  }

 private:
  [[nodiscard]] bool at_separator() const {
    return separates_[static_cast<unsigned char>(text_[next_])];
  }

  std::string_view text_;
  std::size_t next_ = 0;
  std::size_t taken_ = 0;
  std::array<bool, 256> separates_{};
};

}  // namespace gridtour::io
