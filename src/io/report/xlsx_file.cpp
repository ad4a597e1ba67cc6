#include "io/report/xlsx_file.hpp"

#include <xlsxwriter.h>

#include <algorithm>
#include <cctype>
#include <clocale>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "io/text/input.hpp"
#include "job/times.hpp"

namespace gridtour::io {
namespace {

constexpr std::size_t kMostColumns = 16'384;
constexpr std::size_t kLongestCell = 32'767;
constexpr std::size_t kWidestColumn = 64;  // In letters, as are the next two.
constexpr std::size_t kNumberWidth = 8;
constexpr std::size_t kFilterButtonWidth = 3;

void require_written(lxw_error error) {
  if (error == LXW_ERROR_MEMORY_MALLOC_FAILED) throw std::bad_alloc();
  if (error != LXW_NO_ERROR) refuse("{}", lxw_strerror(error));
}

/// The bytes of the first letter; 0 if they are not UTF-8, or XML bars the letter.
std::size_t xml_letter_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
  unsigned code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (!continues_letter(byte)) return 0;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool fits_its_size = size == 2 || (size == 3 ? code >= 0x800 : code >= 0x10000);
  const bool is_barred = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return fits_its_size && !is_barred && code <= 0x10FFFF ? size : 0;
}

/// Whether the text begins as `_x0041_` does, which a spreadsheet reads as the letter A.
bool looks_escaped(std::string_view text) {
  const auto is_hex = [](char byte) {
    return std::isxdigit(static_cast<unsigned char>(byte)) != 0;
  };
  return text.size() >= 7 && text.starts_with("_x") && text[6] == '_' &&
         std::ranges::all_of(text.substr(2, 4), is_hex);
}

std::string xlsx_text(std::string_view text) {
  std::string safe;
  std::size_t units = 0;  // Excel counts in UTF-16.
  std::size_t kept = 0;   // The bytes that leave room for an ellipsis.
  while (!text.empty()) {
    const std::size_t size = xml_letter_size(text);
    const auto lead = static_cast<unsigned char>(text[0]);
    if (size == 0) {
      safe += "\xEF\xBF\xBD";
      ++units;
      while (text.size() > 1 && continues_letter(text[1])) text.remove_prefix(1);
    } else if ((lead < ' ' && lead != '\t' && lead != '\n') || looks_escaped(text)) {
      safe += fmt::format("_x{:04X}_", lead);
      units += 7;
    } else {
      safe += text.substr(0, size);
      units += size == 4 ? 2 : 1;
    }
    if (units > kLongestCell) return safe.substr(0, kept) + "\xE2\x80\xA6";
    if (units < kLongestCell) kept = safe.size();
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return safe;
}

}  // namespace

/// libxlsxwriter prints numbers by the C locale, which a host program may have given a decimal
/// comma.
class XlsxFile::PlainNumbers {
#ifndef _WIN32
 public:
  PlainNumbers() : plain_(newlocale(LC_ALL_MASK, "C", nullptr)), previous_(uselocale(plain_)) {}
  PlainNumbers(const PlainNumbers&) = delete;
  PlainNumbers& operator=(const PlainNumbers&) = delete;
  ~PlainNumbers() {
    uselocale(previous_);
    if (plain_ != nullptr) freelocale(plain_);
  }

 private:
  locale_t plain_;
  locale_t previous_;
#endif
};

void XlsxFile::Free::operator()(lxw_workbook* book) const {
  // The library closes a sheet's scratch file only when it writes the workbook.
  lxw_worksheet* sheet = nullptr;
  LXW_FOREACH_WORKSHEET(sheet, book) {
    if (sheet->optimize_tmpfile != nullptr) std::fclose(sheet->optimize_tmpfile);
  }
  lxw_workbook_free(book);
}

XlsxFile::XlsxFile(const std::filesystem::path& path, std::uint32_t most_rows)
    : plain_numbers_(std::make_unique<PlainNumbers>()), most_rows_(most_rows) {
  // Rows go to nameless scratch files, in the one folder that is known to be writable.
  std::string folder = std::filesystem::absolute(path).parent_path().string();
  lxw_workbook_options options{};
  options.constant_memory = LXW_TRUE;
  options.tmpdir = folder.data();
  book_.reset(workbook_new_opt(path.string().c_str(), &options));
  if (!book_) throw std::bad_alloc();
  const auto add_format = [&](Style style, const char* pattern) {
    lxw_format* format = formats_.at(static_cast<std::size_t>(style)) =
        workbook_add_format(book_.get());
    if (format == nullptr) throw std::bad_alloc();
    format_set_num_format(format, pattern);
    return format;
  };
  add_format(Style::text, "@");  // It stays text when the cell is edited, too.
  add_format(Style::clock, "hh:mm:ss");
  add_format(Style::figure, "#,##0.00");
  add_format(Style::share, "0.0%");
  format_set_bold(add_format(Style::label, "@"));
  lxw_format* header = add_format(Style::header, "@");
  format_set_bold(header);
  format_set_bg_color(header, 0xDDE5F0);
  format_set_bottom(header, LXW_BORDER_THIN);
}

XlsxFile::~XlsxFile() = default;

void XlsxFile::begin_sheet(std::string name) {
  name_ = std::move(name);
  parts_ = 1;
  add_sheet(name_);
  header_.clear();
}

void XlsxFile::begin_table() {
  header_.clear();
  header_row_ = row_;
}

void XlsxFile::add_sheet(const std::string& name) {
  finish_sheet();
  sheet_ = workbook_add_worksheet(book_.get(), name.c_str());
  if (sheet_ == nullptr) refuse("there is no room for a scratch file");
  row_ = 0;
  widths_.clear();
  header_row_.reset();
}

void XlsxFile::finish_sheet() {
  if (sheet_ == nullptr) return;
  // The library does not notice a full disk here.
  if (FILE* rows = sheet_->optimize_tmpfile; std::fflush(rows) != 0 || std::ferror(rows) != 0) {
    refuse("there is no room for its rows");
  }
  for (std::size_t k = 0; k < widths_.size(); ++k) {
    const auto column = static_cast<lxw_col_t>(k);
    const auto width = static_cast<double>(std::min(widths_[k], kWidestColumn) + 2);
    require_written(worksheet_set_column(sheet_, column, column, width, nullptr));
  }
  worksheet_ignore_errors(sheet_, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
  worksheet_set_landscape(sheet_);
  worksheet_fit_to_pages(sheet_, 1, 0);
  if (header_row_ != 0U || row_ < 2) return;
  worksheet_freeze_panes(sheet_, 1, 0);
  require_written(worksheet_repeat_rows(sheet_, 0, 0));
  require_written(
      worksheet_autofilter(sheet_, 0, 0, row_ - 1, static_cast<lxw_col_t>(header_.size() - 1)));
}

void XlsxFile::continue_on_next_sheet() {
  add_sheet(fmt::format("{} {}", name_, ++parts_));
  const std::vector<std::string> titles = header_;
  begin_table();
  for (const std::string& title : titles) text(title);
  end_row();
}

std::uint16_t XlsxFile::next_column(std::size_t width) {
  if (row_ == most_rows_) continue_on_next_sheet();
  if (column_ == kMostColumns) refuse("a sheet holds at most {} columns", kMostColumns);
  if (column_ == widths_.size()) widths_.push_back(0);
  widths_[column_] = std::max(widths_[column_], width);
  return static_cast<std::uint16_t>(column_++);
}

void XlsxFile::put(std::string_view text, Style style, std::size_t width) {
  const std::uint16_t column = next_column(width);
  if (text.empty()) return;
  require_written(worksheet_write_string(sheet_, row_, column, xlsx_text(text).c_str(),
                                         formats_.at(static_cast<std::size_t>(style))));
}

void XlsxFile::put(std::optional<double> value, Style style, std::size_t width) {
  const bool is_shown = value && std::isfinite(*value);
  const std::uint16_t column = next_column(is_shown ? width : 0);
  if (!is_shown) return;
  require_written(worksheet_write_number(sheet_, row_, column, *value,
                                         formats_.at(static_cast<std::size_t>(style))));
}

void XlsxFile::text(std::string_view text) {
  if (header_row_ != row_) return put(text, Style::text, text.size());
  header_.emplace_back(text);
  put(text, Style::header, text.size() + kFilterButtonWidth);
}

void XlsxFile::label(std::string_view text) { put(text, Style::label, text.size()); }
void XlsxFile::note(std::string_view text) { put(text, Style::plain, 0); }
void XlsxFile::number(std::optional<double> value) { put(value, Style::plain, kNumberWidth); }
void XlsxFile::share(std::optional<double> value) { put(value, Style::share, kNumberWidth); }

void XlsxFile::sum(std::optional<double> value) {
  number(value ? std::optional(std::strtod(fmt::format("{:.12g}", *value).c_str(), nullptr))
               : value);
}

void XlsxFile::figure(std::optional<double> value) {
  // A number that is too wide for its column shows as ####.
  put(value, Style::figure, fmt::formatted_size("{:.2f}", value.value_or(0)) * 4 / 3);
}

void XlsxFile::clock(std::optional<double> seconds) {
  put(seconds ? std::optional(std::round(*seconds) / kSecondsInADay) : seconds, Style::clock,
      kNumberWidth);
}

void XlsxFile::end_row() {
  ++row_;
  column_ = 0;
}

void XlsxFile::close() {
  finish_sheet();
  require_written(workbook_close(book_.release()));
}

}  // namespace gridtour::io
