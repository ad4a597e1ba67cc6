// A table of targets: positions or bin names, with names, loads and columns to carry through.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "io/tables/decimal_reader.hpp"
#include "io/tables/key_columns.hpp"
#include "io/tables/table.hpp"
#include "io/tables/table_header.hpp"
#include "io/tables/targets.hpp"
#include "io/text/nodes.hpp"
#include "io/text/numbers.hpp"
#include "job/bins.hpp"
#include "job/group_columns.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

/// The first few lines, to begin a warning.
std::string listed_lines(std::span<const std::size_t> lines) {
  constexpr std::size_t kListed = 10;
  const std::size_t count = lines.size();
  return fmt::format("line{} {}{}", count > 1 ? "s" : "",
                     fmt::join(lines.first(std::min(count, kListed)), ", "),
                     count > kListed ? fmt::format(" and {} more", count - kListed) : "");
}

class TargetsReader {
 public:
  TargetsReader(const Table& table, const Job& job, const ReadOptions& options)
      : header_(find_table_header(table, options.columns)),
        rows_(table.rows(header_.separator)),
        decimals_(header_.separator),
        keys_(header_, job, decimals_),
        job_(job),
        may_shift_(!table.separators().empty()) {
    // A map is flat, so a waypoint's z is only carried through.
    if (job.map) header_.columns[static_cast<std::size_t>(Role::z)].reset();
    std::vector<std::string> group_by = group_headers(job);
    std::ranges::transform(group_by, group_by.begin(), folded);
    choose_carried(group_by);
    carry_key_columns();
    for (const std::string& name : group_headers(job)) {
      on_line(header_.line, [&] { require_group_column(name); });
    }
    const std::int64_t lines = table.filled_rows();
    targets_.reserve(checked_count(std::max<std::int64_t>(lines - 1, 0), limits::kTargets, "rows"));
    checked_count(lines * std::ssize(carried_), limits::kCarriedCells, "cells to carry through");
  }

  /// `lines`, if it is given, gets the line of each target.
  void read_into(Job& job, std::vector<std::size_t>* lines = nullptr) && {
    bool totals_skipped = false;
    while (rows_->next()) {
      if (rows_->line() <= header_.line) continue;
      const auto cells = rows_->cells();
      const bool empty = std::ranges::all_of(cells, &std::string::empty);
      // Exports in pages repeat their header.
      if (std::ranges::equal(cells, header_.cells)) continue;
      if (empty) {
        require_values();
        continue;
      }
      if (is_total_row()) {
        totals_skipped = true;
      } else {
        require_values();
        if (may_shift_) check_width();
        on_line(rows_->line(), [&] { add_row(); });
        if (lines != nullptr) lines->push_back(rows_->line());
      }
    }
    if (totals_skipped)
      job.warnings.emplace_back("rows of totals are not targets, and were skipped");
    keys_.finish(targets_, job);
    add_warnings(job.warnings);
    job.targets = std::move(targets_);
    job.columns = std::move(carried_);
  }

 private:
  void add_warnings(std::vector<std::string>& warnings) const {
    const auto warn_of = [&](std::span<const std::size_t> lines, std::string_view cause) {
      if (!lines.empty()) warnings.push_back(fmt::format("{}: {}", listed_lines(lines), cause));
    };
    warn_of(blank_lines_, "the location is empty");
    warn_of(loadless_lines_, "the load is empty, and counts as 1");
    warn_of(long_lines_,
            "there are more cells than in the header; if a cell holds a separator, quote it, or "
            "the columns are shifted");
    if (const std::string_view number = decimals_.ambiguous_number(); !number.empty()) {
      warnings.push_back(fmt::format(
          "the point in {} is read as a decimal point; if it separates thousands, remove it",
          in_quotes(number)));
    }
  }

  void carry(std::size_t column, std::string header) {
    carried_from_.push_back(column);
    load_is_carried_ = load_is_carried_ || column == header_.column(Role::load);
    carried_.push_back({.header = std::move(header)});
  }

  /// A location that a name hides is carried too: a picker needs to see it.
  void choose_carried(std::span<const std::string> group_by) {
    std::vector<std::string> missing(group_by.begin(), group_by.end());
    const auto groups_by = [&](std::string_view name) {
      return !name.empty() && std::ranges::count(group_by, folded(name)) > 0;
    };
    for (std::size_t column = 0; column < header_.cells.size(); ++column) {
      std::string name = header_.cells[column];
      if (column == 0 && groups_by(uncommented(name))) name = std::string(uncommented(name));
      const bool read = std::ranges::count(header_.columns, std::optional(column)) > 0;
      const bool hidden = column == header_.column(Role::location) && header_.column(Role::name);
      const bool groups = groups_by(name);
      if (!name.empty() && !keys_.reads(column) && (!read || hidden || groups)) carry(column, name);
      if (read || groups) needed_.push_back(column);
      std::erase(missing, folded(name));
    }
    for (std::size_t role = 0; role < role_names().size(); ++role) {
      const std::optional<std::size_t> column = header_.columns[role];
      const std::string name(role_names()[role]);
      if (column && std::ranges::count(missing, name) > 0) carry(*column, name);
    }
  }

  void require_values() const {
    for (const std::size_t column : needed_) rows_->require_value(column);
  }

  void carry_key_columns() {
    for (std::size_t column = 0; column < header_.cells.size(); ++column) {
      if (!keys_.reads(column)) continue;
      const std::string& name = header_.cells[column];
      carry(column, column == 0 && header_.commented ? std::string(uncommented(name)) : name);
      carried_.back().is_key = true;
    }
  }

  void require_group_column(const std::string& name) const {
    const auto is_it = [&](const Column& column) { return folded(column.header) == folded(name); };
    if (std::ranges::none_of(carried_, is_it)) {
      refuse("there is no column {} to group by; the row has {}", in_quotes(name),
             listed_headers(header_));
    }
  }

  [[nodiscard]] std::string_view cell(std::optional<std::size_t> column) const {
    const auto cells = rows_->cells();
    return column && *column < cells.size() ? cells[*column] : std::string_view();
  }
  [[nodiscard]] std::string_view cell(Role role) const { return cell(header_.column(role)); }

  double coordinate(Role role) {
    return checked_coordinate(
        decimals_.read(cell(role), role_names()[static_cast<std::size_t>(role)]));
  }

  /// A target may be named Total, so the row must also give no place, or the sum of those above.
  [[nodiscard]] bool is_total_row() const {
    constexpr auto kLabels = std::to_array<std::string_view>(
        {"total", "total:", "totals", "subtotal", "grand total", "sum"});
    const std::string& label = *std::ranges::find_if_not(rows_->cells(), &std::string::empty);
    // A spreadsheet's subtotals follow each group, as in "1042 Total" or "1042 Count".
    if (cell(Role::location).empty() && cell(Role::x).empty() && cell(Role::y).empty()) {
      const std::string words = folded(label);
      if (words.ends_with(" total") || words.ends_with(" count")) return true;
    }
    const bool numeric = label[0] <= '9' && label[0] >= '+';
    if (numeric || std::ranges::find(kLabels, folded(label)) == kLabels.end()) return false;
    if (const std::string_view location = cell(Role::location); !header_.has_positions()) {
      return location.empty() || (location == label && !bin_bearing(job_, label));
    }
    const auto adds_up = [this](Role role, double sum) {
      const std::optional<double> value = to_number(with_decimal_point(cell(role)));
      constexpr double kNoise = 1e-6;
      return !value || (targets_.size() > 1 && std::abs(*value - sum) < kNoise);
    };
    return adds_up(Role::x, sum_.x) && adds_up(Role::y, sum_.y);
  }

  [[noreturn]] void refuse_surplus(std::size_t line, std::size_t cells) const {
    refuse(
        "line {}: the row has {} cells, but the header has {}; quote a cell that holds a separator",
        line, cells, header_.cells.size());
  }

  /// Empty cells past the header come from a separator that ends the row, or from one within a
  /// cell, which pushes an empty last cell out. Rows that fit show that it is the second.
  void check_width() {
    const auto cells = rows_->cells();
    const std::size_t width = header_.cells.size();
    has_fitting_row_ = has_fitting_row_ || cells.size() == width;
    if (cells.size() > width) {
      if (!std::ranges::all_of(cells.subspan(width), &std::string::empty)) {
        refuse_surplus(rows_->line(), cells.size());
      }
      if (!ends_with_place()) long_lines_.push_back(rows_->line());
      if (!ends_with_place() && !shifted_ && !cells[width - 1].empty()) {
        shifted_.emplace(rows_->line(), cells.size());
      }
    }
    if (shifted_ && has_fitting_row_) refuse_surplus(shifted_->first, shifted_->second);
  }

  /// Then the last cell is never empty, so no shift can hide.
  [[nodiscard]] bool ends_with_place() const {
    return std::ranges::any_of(
        std::array{Role::x, Role::y, Role::z, Role::location},
        [this](Role role) { return header_.column(role) == header_.cells.size() - 1; });
  }

  /// Where a row has both a location and a position, only a job with bins can use the location.
  void set_place(Target& target) {
    const std::string_view location = cell(Role::location);
    const bool has_position = !cell(Role::x).empty() || !cell(Role::y).empty();
    const bool by_name =
        has_bins(job_) && header_.column(Role::location) && !(location.empty() && has_position);
    if (header_.has_positions() && !by_name) {
      target.at = {coordinate(Role::x), coordinate(Role::y)};
      sum_ = {sum_.x + target.at.x, sum_.y + target.at.y};
      if (header_.column(Role::z)) target.at.more = {coordinate(Role::z)};
      if (target.name.empty()) target.name = location;
    } else if (location.empty()) {
      target.location = " ";  // No bin has this name. An empty one would mean the position 0,0.
      blank_lines_.push_back(rows_->line());
    } else {
      target.location = location;
    }
  }

  void add_row() {
    Target& target = targets_.emplace_back();
    target.name = cell(Role::name);
    set_place(target);
    if (const std::string_view load = cell(Role::load); !load.empty()) {
      target.load = checked_number(decimals_.read(load, "the load"), kLoadRange, "load");
      target.echo_load = !load_is_carried_;
    } else if (header_.column(Role::load)) {
      loadless_lines_.push_back(rows_->line());
    }
    keys_.read_row(*rows_, targets_.size() - 1, target);
    for (std::size_t k = 0; k < carried_.size(); ++k) {
      const std::string_view value = cell(carried_from_[k]);
      if (value.empty()) continue;
      carried_[k].values.resize(targets_.size());
      carried_[k].values.back() = value;
    }
  }

  TableHeader header_;
  std::unique_ptr<Rows> rows_;
  DecimalReader decimals_;
  KeyColumns keys_;
  const Job& job_;
  bool may_shift_;                   ///< A separator within a cell could move the later ones.
  std::vector<std::size_t> needed_;  ///< The columns that the plan depends on.
  Point sum_;
  std::vector<Target> targets_;
  std::vector<Column> carried_;
  std::vector<std::size_t> carried_from_;
  std::vector<std::size_t> blank_lines_;  ///< Of the rows that name no bin.
  std::vector<std::size_t> loadless_lines_;
  std::vector<std::size_t> long_lines_;  ///< Of the rows with empty cells past the header.
  std::optional<std::pair<std::size_t, std::size_t>> shifted_;  ///< A line, and its cells.
  bool has_fitting_row_ = false;
  bool load_is_carried_ = false;
};

}  // namespace

void parse_targets(const Table& table, Job& job, const ReadOptions& options) {
  TargetsReader(table, job, options).read_into(job);
  resolve_node_numbers(job);
}

std::vector<std::size_t> lines_of_targets(const Table& table, Job job, const ReadOptions& options) {
  std::vector<std::size_t> lines;
  TargetsReader(table, job, options).read_into(job, &lines);
  return lines;
}

void parse_targets(std::string_view text, Job& job, const ReadOptions& options) {
  parse_targets(TextTable(text), job, options);
}

}  // namespace gridtour::io
