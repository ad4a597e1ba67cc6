#include "io/workbook/sheet.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <span>
#include <utility>

#include "io/text/input.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

/// From the sheet's first row to its last filled one. Each ends at its last filled cell.
class SheetRows final : public Rows {
 public:
  explicit SheetRows(std::span<const Sheet::Filled> cells) : rest_(cells) {}

  bool next() override {
    if (rest_.empty()) return false;
    for (const Sheet::Filled& cell : row_) cells_[cell.at.column].clear();
    std::size_t count = 0;
    while (count < rest_.size() && rest_[count].at.row == line_) ++count;
    ++line_;
    row_ = rest_.first(count);
    rest_ = rest_.subspan(count);
    width_ = row_.empty() ? 0 : row_.back().at.column + 1;
    if (width_ > cells_.size()) cells_.resize(width_);
    has_unsaved_ = false;
    for (const Sheet::Filled& cell : row_) {
      cells_[cell.at.column] = cell.text;
      has_unsaved_ = has_unsaved_ || cell.text.empty();
    }
    return true;
  }

  [[nodiscard]] std::span<const std::string> cells() const override {
    return {cells_.data(), width_};
  }
  [[nodiscard]] std::size_t line() const override { return line_; }

  void require_value(std::size_t column) const override {
    if (!has_unsaved_) return;
    const CellAddress at{line_ - 1, static_cast<int>(column)};
    const auto found = std::ranges::lower_bound(row_, at, {}, &Sheet::Filled::at);
    if (found == row_.end() || found->at != at || !found->text.empty()) return;
    refuse(
        "cell {} has a formula with no saved value; open the workbook in a spreadsheet, and save "
        "it",
        at.text());
  }

 private:
  std::span<const Sheet::Filled> rest_;
  std::span<const Sheet::Filled> row_;
  std::vector<std::string> cells_;
  std::size_t width_ = 0;
  int line_ = 0;
  bool has_unsaved_ = false;
};

}  // namespace

std::string CellAddress::text() const {
  constexpr int kLetters = 26;
  std::string letters;
  for (int rest = column + 1; rest > 0; rest = (rest - 1) / kLetters) {
    letters.insert(0, 1, static_cast<char>('A' + (rest - 1) % kLetters));
  }
  return letters + std::to_string(row + 1);
}

void Sheet::add(CellAddress at, std::string_view text) {
  checked_count(++added_, limits::kSheetCells, "cells");
  // Cells share their text here, but what is read from them does not.
  bytes_ += std::ssize(text);
  checked_count(bytes_, limits::kWorkbookBytes, "bytes of text in the cells");
  cells_.push_back({at, text});
}

/// Of two cells at one address, the later stays.
void Sheet::sort() {
  const auto is_misplaced = [](const Filled& a, const Filled& b) { return a.at >= b.at; };
  if (std::ranges::adjacent_find(cells_, is_misplaced) == cells_.end()) return;
  std::ranges::reverse(cells_);
  std::ranges::stable_sort(cells_, {}, &Filled::at);
  const auto repeats = [](const Filled& a, const Filled& b) { return a.at == b.at; };
  cells_.erase(std::unique(cells_.begin(), cells_.end(), repeats), cells_.end());
}

void Sheet::unmerge(const std::function<Spread(std::string_view)>& how) {
  if (merged.empty()) return;
  std::int64_t work = 0;
  for (const auto& [first, last] : merged) work += last.row - first.row + 1;
  checked_count(work, limits::kSheetCells, "rows in merged ranges");
  const auto index_of = [&](CellAddress at) -> std::size_t {
    return std::ranges::lower_bound(cells_, at, {}, &Filled::at) - cells_.begin();
  };
  // LibreOffice keeps what a merge has covered, but nobody sees it.
  std::vector<bool> is_covered(cells_.size());
  std::vector<std::pair<Merged, std::string_view>> fills;
  std::int64_t area = std::ssize(cells_);
  for (auto [first, last] : merged) {
    for (int row = first.row; row <= last.row; ++row) {
      const std::size_t end = index_of({row, last.column + 1});
      for (std::size_t k = index_of({row, first.column}); k < end; ++k) {
        checked_count(++work, limits::kSheetCells, "cells in merged ranges");
        if (cells_[k].at != first) is_covered[k] = true;
      }
    }
    const std::size_t own = index_of(first);
    if (own == cells_.size() || cells_[own].at != first) continue;
    const Spread spread = how(cells_[own].text);
    if (spread == Spread::nowhere) continue;
    if (spread == Spread::down) last.column = first.column;
    area += std::int64_t{last.row - first.row + 1} * (last.column - first.column + 1);
    checked_count(area, limits::kSheetCells, "cells, with those in merged ranges");
    fills.emplace_back(Merged{first, last}, cells_[own].text);
  }
  std::erase_if(cells_, [&](const Filled& cell) { return is_covered[&cell - cells_.data()]; });
  for (const auto& [range, text] : fills) {
    for (int row = range.first.row; row <= range.last.row; ++row) {
      for (int column = range.first.column; column <= range.last.column; ++column)
        add({row, column}, text);
    }
  }
  merged.clear();
  sort();
}

std::unique_ptr<Rows> Sheet::rows(char /*separator*/) const {
  return std::make_unique<SheetRows>(cells_);
}

std::int64_t Sheet::filled_rows() const {
  std::int64_t count = 0;
  int last = -1;
  for (const Filled& cell : cells_)
    count += std::exchange(last, cell.at.row) != cell.at.row ? 1 : 0;
  return count;
}

}  // namespace gridtour::io
