#include "travel/grid/bit_rows.hpp"

#include <array>

namespace gridtour {

BitRows BitRows::transposed() const {
  BitRows result(rows_, words_ * kBits);
  std::array<Word, kBits> block{};
  for (int top = 0; top < rows_; top += kBits) {
    for (int word = 0; word < words_; ++word) {
      for (int k = 0; k < kBits; ++k) block[k] = row(top + k)[word];
      // Swaps the two off-diagonal quarters of the block, then of each quarter, and so on.
      Word mask = ~Word{0} >> (kBits / 2);
      for (int half = kBits / 2; half > 0; half /= 2, mask ^= mask << half) {
        for (int k = 0; k < kBits; k = (k + half + 1) & ~half) {
          const Word differing = (block[k] >> half ^ block[k + half]) & mask;
          block[k] ^= differing << half;
          block[k + half] ^= differing;
        }
      }
      for (int k = 0; k < kBits; ++k) result.row(word * kBits + k)[top / kBits] = block[k];
    }
  }
  return result;
}

}  // namespace gridtour
