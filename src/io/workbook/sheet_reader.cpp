// A worksheet's XML to the text of its cells (ECMA-376 part 1, 18.3 and 18.4).
#include "io/workbook/sheet_reader.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "io/text/input.hpp"
#include "io/text/numbers.hpp"
#include "io/workbook/archive.hpp"
#include "io/workbook/xml.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

constexpr int kSheetRows = 1 << 24;  // LibreOffice's largest; Excel has 1 << 20.
constexpr int kSheetColumns = 1 << 14;

/// -1 unless it is a whole number, 0 or more.
int index_in(std::string_view text) {
  int index = -1;
  const char* const end = text.data() + text.size();
  return std::from_chars(text.data(), end, index).ptr == end && index >= 0 ? index : -1;
}

CellAddress on_sheet(CellAddress at) {
  if (at.row < 0 || at.row >= kSheetRows || at.column < 0 || at.column >= kSheetColumns) {
    refuse_damaged("a cell lies outside the sheet");
  }
  return at;
}

CellAddress address_in(std::string_view text) {
  int column = 0;
  for (; !text.empty() && column <= kSheetColumns; text.remove_prefix(1)) {
    const int letter = text[0] >= 'a' ? text[0] - 'a' : text[0] - 'A';
    if (letter < 0 || letter >= 26) break;
    column = column * 26 + letter + 1;
  }
  return on_sheet({index_in(text) - 1, column - 1});
}

/// For each style that a cell can have.
std::vector<NumberFormat> formats_in(const xml::Part& styles) {
  std::map<int, NumberFormat> custom;
  xml::for_each_child(xml::child(styles.root(), "numFmts"), "numFmt", [&](xml::Node format) {
    custom[index_in(xml::attribute(format, "numFmtId"))] =
        format_from_code(xml::attribute(format, "formatCode"));
  });
  std::vector<NumberFormat> formats;
  xml::for_each_child(xml::child(styles.root(), "cellXfs"), "xf", [&](xml::Node style) {
    const int id = index_in(xml::attribute(style, "numFmtId"));
    formats.push_back(custom.contains(id) ? custom[id] : built_in_format(id));
  });
  return formats;
}

/// Cells that share one warning.
struct Oddity {
  std::int64_t count = 0;
  CellAddress first{};

  void note(CellAddress at) {
    if (count++ == 0) first = at;
  }
  void warn(std::string_view what, std::vector<std::string>& warnings) const {
    if (count == 0) return;
    const std::string more = count > 1 ? fmt::format(" and {} more", count - 1) : "";
    warnings.push_back(fmt::format("cell {}{}: {}", first.text(), more, what));
  }
};

class SheetReader {
 public:
  explicit SheetReader(SheetParts parts) : parts_(std::move(parts)) {}

  Sheet read() && {
    if (parts_.styles) formats_ = formats_in(xml::Part(std::move(*parts_.styles)));
    if (parts_.shared_strings) {
      const xml::Part rest(std::move(*parts_.shared_strings), "sst", "si", [&](xml::Node item) {
        checked_count(std::ssize(shared_) + 1, limits::kSheetCells, "shared strings");
        shared_.push_back(kept(xml::rich_text(item)));
      });
    }
    const xml::Part rest(std::move(parts_.cells), "sheetData", "row",
                         [&](xml::Node row) { add_row(row); });
    xml::for_each_child(xml::child(rest.root(), "mergeCells"), "mergeCell",
                        [&](xml::Node range) { add_merged(xml::attribute(range, "ref")); });
    sheet_.sort();
    errors_.warn("an error, such as #N/A, is read as that text", sheet_.warnings);
    unsaved_.warn("a formula has no saved value, and is read as empty", sheet_.warnings);
    unworked_.warn(
        "a formula is saved as 0, and may never have been worked out; open the workbook in a "
        "spreadsheet, and save it",
        sheet_.warnings);
    return std::move(sheet_);
  }

 private:
  std::string_view kept(std::string text) {
    if (!is_ascii(text)) text = decoded(std::move(text), "UTF-8");
    std::erase(text, '\r');
    return text.empty() ? "" : trimmed(sheet_.texts.emplace_back(std::move(text)));
  }

  /// A row or a cell that states no address follows the one before.
  void add_row(xml::Node row) {
    const std::string_view number = xml::attribute(row, "r");
    here_ = {on_sheet({number.empty() ? here_.row + 1 : index_in(number) - 1, 0}).row, -1};
    bool is_filled = false;
    xml::for_each_child(row, "c", [&](xml::Node cell) {
      const std::string_view address = xml::attribute(cell, "r");
      here_ = address.empty() ? on_sheet({here_.row, here_.column + 1}) : address_in(address);
      is_filled = add_cell(cell) || is_filled;
    });
    if (is_filled && xml::flag(row, "hidden")) ++sheet_.hidden_rows;
  }

  bool add_cell(xml::Node cell) {
    if (!cell.first_child()) return false;
    const std::string_view type = xml::attribute(cell, "t");
    const std::string_view text = text_of(cell, type);
    const bool may_be_unworked = text.empty() || (parts_.awaits_calculation && text == "0");
    if (may_be_unworked && xml::child(cell, "f")) {
      if (text.empty() &&
          (type == "s" || type == "inlineStr" || (type == "str" && xml::child(cell, "v"))))
        return false;
      (text.empty() ? unsaved_ : unworked_).note(here_);
    } else if (text.empty()) {
      return false;
    }
    if (type == "e") errors_.note(here_);
    sheet_.add(here_, text);
    return true;
  }

  std::string_view text_of(xml::Node cell, std::string_view type) {
    const xml::Node saved = xml::child(cell, "v");
    if (!saved) return kept(xml::rich_text(xml::child(cell, "is")));
    if (type == "inlineStr" && xml::child(cell, "is"))
      return kept(xml::rich_text(xml::child(cell, "is")));
    const std::string_view value = trimmed(saved.child_value());
    if (value.empty()) return "";
    if (type == "s") {
      const int index = index_in(value);
      if (index < 0 || index >= std::ssize(shared_))
        refuse_damaged(fmt::format("the text of cell {} is missing", here_.text()));
      return shared_[index];
    }
    if (type == "b") return value == "0" || value == "false" ? "FALSE" : "TRUE";
    if (type == "d") return kept(date_text(value, format_of(cell)));
    const std::optional<double> number =
        type.empty() || type == "n" ? to_number(value) : std::nullopt;
    if (!number || !std::isfinite(*number)) return kept(xml::text(saved));
    return kept(number_text(*number, format_of(cell), parts_.epoch));
  }

  [[nodiscard]] const NumberFormat& format_of(xml::Node cell) const {
    static const NumberFormat general;
    const int style = std::max(0, index_in(xml::attribute(cell, "s")));
    return style < std::ssize(formats_) ? formats_[style] : general;
  }

  void add_merged(std::string_view range) {
    const std::size_t colon = range.find(':');
    if (colon == range.npos) return;
    const CellAddress a = address_in(range.substr(0, colon));
    const CellAddress b = address_in(range.substr(colon + 1));
    sheet_.merged.push_back({{std::min(a.row, b.row), std::min(a.column, b.column)},
                             {std::max(a.row, b.row), std::max(a.column, b.column)}});
  }

  SheetParts parts_;
  Sheet sheet_;
  std::vector<NumberFormat> formats_;
  std::vector<std::string_view> shared_;
  CellAddress here_{-1, -1};
  Oddity errors_, unsaved_, unworked_;
};

}  // namespace

Sheet read_sheet(SheetParts parts) { return SheetReader(std::move(parts)).read(); }

}  // namespace gridtour::io
