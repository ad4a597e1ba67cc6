#include "io/tables/table.hpp"

#include <csv.h>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <new>

#include "base/text.hpp"

namespace gridtour::io {

char commonest_separator(std::string_view text) {
  std::array<std::size_t, kSeparators.size()> counts{};
  bool in_quotation = false;
  for (const char letter : text) {
    in_quotation = letter != '\n' && in_quotation != (letter == '"');
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
      if (letter == kSeparators[kind] && !in_quotation) ++counts[kind];
    }
  }
  return kSeparators[std::ranges::max_element(counts) - counts.begin()];
}

std::optional<char> named_separator(std::string_view text) {
  constexpr std::string_view kHint = "sep=";
  std::string_view line = text.substr(0, text.find('\n'));
  if (line.size() > 2 && line.starts_with('"') && line.ends_with('"'))
    line = line.substr(1, line.size() - 2);
  if (line.size() != kHint.size() + 1 || folded(line.substr(0, kHint.size())) != kHint)
    return std::nullopt;
  return line.back();
}

TableReader::TableReader(std::string_view text, char separator)
    : lines_(text), separator_(separator), parser_(make_parser(CSV_REPALL_NL)) {}

TableReader::Parser TableReader::make_parser(unsigned char options) const {
  Parser parser(new csv_parser(), [](csv_parser* finished) {
    csv_free(finished);
    delete finished;
  });
  csv_init(parser.get(), options);
  csv_set_delim(parser.get(), separator_);
  constexpr std::size_t kGrowthBytes = 1 << 16;
  csv_set_blk_size(parser.get(), kGrowthBytes);
  return parser;
}

void TableReader::feed(std::string_view text) {
  const auto on_cell = [](void* letters, std::size_t size, void* reader) {
    auto& self = *static_cast<TableReader*>(reader);
    if (++self.count_ > limits::kMapSide) return;
    if (self.count_ > self.cells_.size()) self.cells_.emplace_back();
    std::string& cell = self.cells_[self.count_ - 1];
    cell.clear();  // Appending is quicker than assigning, which allows for overlap.
    cell.append(trimmed({static_cast<const char*>(letters), size}));
  };
  const auto on_row = [](int /*ending*/, void* reader) {
    static_cast<TableReader*>(reader)->row_ended_ = true;
  };
  if (csv_parse(parser_.get(), text.data(), text.size(), on_cell, on_row, this) != text.size()) {
    throw std::bad_alloc();
  }
}

/// An inch mark is harmless within one line, but it must not swallow the rows that follow.
void TableReader::require_paired_quotes(std::string_view row) const {
  const Parser strict = make_parser(CSV_STRICT);
  if (!row_ended_ ||
      csv_parse(strict.get(), row.data(), row.size(), nullptr, nullptr, nullptr) != row.size()) {
    refuse("line {}: a quotation mark is not closed; within a quoted cell, write it twice", line_);
  }
}

bool TableReader::next() {
  if (lines_.at_end()) return false;
  const std::string_view rest = lines_.rest();
  count_ = 0;
  row_ended_ = false;
  line_ = lines_read_ + 1;
  while (!row_ended_ && !lines_.at_end()) {
    feed(lines_.line());
    feed("\n");
    ++lines_read_;
  }
  if (!row_ended_ || lines_read_ > line_) {
    require_paired_quotes(rest.substr(0, rest.size() - lines_.rest().size()));
  }
  if (count_ > limits::kMapSide) {
    refuse("line {}: the row has more cells than the limit of {}", line_, limits::kMapSide);
  }
  return true;
}

std::vector<char> TextTable::separators() const {
  std::vector<char> separators(kSeparators.begin(), kSeparators.end());
  if (const auto named = named_separator(text_)) separators.push_back(*named);
  return separators;
}

std::unique_ptr<Rows> TextTable::rows(char separator) const {
  return std::make_unique<TableReader>(text_, separator);
}

std::int64_t TextTable::filled_rows() const {
  std::int64_t lines = 0;
  for (Scanner rows(text_, ",;"); rows.skip_separators(), !rows.at_end(); rows.line()) ++lines;
  return lines;
}

bool TextTable::is_blank() const { return trimmed(text_).empty(); }

}  // namespace gridtour::io
