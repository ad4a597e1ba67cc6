// An .xlsx file, written row by row by libxlsxwriter, within Excel's limits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "io/report/row_writer.hpp"

struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;

namespace gridtour::io {

/// Text is always text, never a formula or a number. What is too long for a cell is cut, and ends
/// in an ellipsis. A table that outgrows its sheet goes on in the next, under the same header.
/// Failures throw InputError, with only the cause.
class XlsxFile final : public RowWriter {
 public:
  static constexpr std::uint32_t kMostRows = 1'048'576;

  explicit XlsxFile(const std::filesystem::path& path, std::uint32_t most_rows = kMostRows);
  ~XlsxFile() override;

  void begin_sheet(std::string name);
  /// The next row is a header. A sheet that is one table keeps it in view, and gets a filter.
  void begin_table();

  void text(std::string_view text) override;
  void number(std::optional<double> value) override;
  void sum(std::optional<double> value) override;
  void clock(std::optional<double> seconds) override;
  void end_row() override;

  void label(std::string_view text);
  /// Text that runs on over the cells beside it, and so does not widen its column.
  void note(std::string_view text);
  /// Shown with two decimals.
  void figure(std::optional<double> value);
  /// Shown as a percentage.
  void share(std::optional<double> value);

  /// Completes the file.
  void close();

 private:
  enum class Style : std::uint8_t { plain, text, label, header, clock, figure, share };
  class PlainNumbers;
  struct Free {
    void operator()(lxw_workbook* book) const;
  };

  void add_sheet(const std::string& name);
  void finish_sheet();
  void continue_on_next_sheet();
  std::uint16_t next_column(std::size_t width);
  void put(std::string_view text, Style style, std::size_t width);
  void put(std::optional<double> value, Style style, std::size_t width);

  std::unique_ptr<PlainNumbers> plain_numbers_;
  std::unique_ptr<lxw_workbook, Free> book_;
  std::array<lxw_format*, 7> formats_{};
  std::uint32_t most_rows_;

  std::string name_;
  int parts_ = 0;  ///< The sheets that bear this name.
  lxw_worksheet* sheet_ = nullptr;
  std::uint32_t row_ = 0;
  std::size_t column_ = 0;
  std::vector<std::size_t> widths_;
  std::vector<std::string> header_;
  std::optional<std::uint32_t> header_row_;
};

}  // namespace gridtour::io
