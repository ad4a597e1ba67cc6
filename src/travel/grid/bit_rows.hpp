#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace gridtour {

/// A bit for each cell, row by row, so that 64 cells are scanned at a time.
class BitRows {
 public:
  using Word = std::uint64_t;
  static constexpr int kBits = 64;

  /// Both sides are rounded up to whole words.
  BitRows(int width, int height)
      : words_(words_for(width)),
        rows_(words_for(height) * kBits),
        bits_(static_cast<std::size_t>(words_) * rows_) {}

  [[nodiscard]] int words() const { return words_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] Word* row(int y) { return &bits_[static_cast<std::size_t>(y) * words_]; }
  [[nodiscard]] const Word* row(int y) const {
    return &bits_[static_cast<std::size_t>(y) * words_];
  }
  [[nodiscard]] bool test(int x, int y) const { return (row(y)[x >> 6] >> (x & 63) & 1U) != 0; }
  void clear(int x, int y) { row(y)[x >> 6] &= ~(Word{1} << (x & 63)); }

  /// How many set bits follow (x, y) in its row, to the right or the left, up to `most`. The row
  /// must begin and end with a clear bit.
  [[nodiscard]] int run(int x, int y, int step, int most) const {
    const Word* const words = row(y);
    for (int at = x + step, length = 0;;) {
      const int offset = step > 0 ? at & 63 : 63 - (at & 63);
      const Word gaps = step > 0 ? ~words[at >> 6] >> offset : ~words[at >> 6] << offset;
      if (gaps != 0) {
        return std::min(most,
                        length + (step > 0 ? std::countr_zero(gaps) : std::countl_zero(gaps)));
      }
      length += kBits - offset;
      if (length >= most) return most;
      at += step * (kBits - offset);
    }
  }

  [[nodiscard]] BitRows transposed() const;

 private:
  static int words_for(int cells) { return (cells + kBits - 1) / kBits; }

  int words_;
  int rows_;
  std::vector<Word> bits_;
};

}  // namespace gridtour
