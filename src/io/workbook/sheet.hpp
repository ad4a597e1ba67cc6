// A worksheet's cells, as text.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/tables/rows.hpp"

namespace gridtour::io {

/// From 0.
struct CellAddress {
  int row = 0;
  int column = 0;

  /// Such as "B7".
  [[nodiscard]] std::string text() const;
  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the implied comparison for a pointer.
  auto operator<=>(const CellAddress&) const = default;
};

class Sheet final : public Table {
 public:
  struct Filled {
    CellAddress at;
    std::string_view text;  ///< In `texts`. Empty for a formula that has no saved value.
  };
  struct Merged {
    CellAddress first;
    CellAddress last;
  };
  enum class Spread : std::uint8_t { nowhere, down, everywhere };

  Sheet() = default;
  Sheet(Sheet&&) = default;  // A copy's cells would point into the original.

  /// Counts it against the limits. Call `sort` after the last.
  void add(CellAddress at, std::string_view text);
  void sort();
  /// Repeats the text of each merged range in those of its cells that `how` chooses.
  void unmerge(const std::function<Spread(std::string_view)>& how);

  [[nodiscard]] std::vector<char> separators() const override { return {}; }
  [[nodiscard]] std::unique_ptr<Rows> rows(char separator) const override;
  [[nodiscard]] std::int64_t filled_rows() const override;
  [[nodiscard]] bool is_blank() const override { return cells_.empty(); }

  std::deque<std::string> texts;
  std::vector<Merged> merged;
  std::int64_t hidden_rows = 0;  ///< That hold anything.
  std::vector<std::string> warnings;

 private:
  std::vector<Filled> cells_;  ///< In reading order.
  std::int64_t added_ = 0;
  std::int64_t bytes_ = 0;
};

}  // namespace gridtour::io
