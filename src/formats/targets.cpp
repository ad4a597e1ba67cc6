// A table of targets: positions or bin names, with names, loads and columns to carry through.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formats/numbers.hpp"
#include "formats/parsers.hpp"
#include "formats/table.hpp"
#include "formats/table_header.hpp"
#include "model/ranges.hpp"
#include "model/text.hpp"

namespace gridtour::formats {
namespace {

/// Reads decimal points and decimal commas, and refuses a mark that may separate thousands.
class DecimalReader {
 public:
  explicit DecimalReader(char separator) : commas_expected_(separator == ';') {}

  double read(std::string_view cell, std::string_view what) {
    const std::optional<double> value = to_number(cell);
    if (!value && cell.find(',') != std::string_view::npos) return read_with_comma(cell, what);
    if (doubtful_point_.empty() && looks_grouped(cell, '.')) doubtful_point_ = cell;
    require_one_style();
    return value && std::isfinite(*value) ? *value : parse_number(cell, what);
  }

 private:
  /// As 1,234 does, and 0,234 and 1234,567 do not.
  static bool looks_grouped(std::string_view cell, char mark) {
    constexpr std::size_t kGroup = 3;
    if (cell.starts_with('-')) cell.remove_prefix(1);
    if (cell.size() < kGroup + 2 || cell.size() > 2 * kGroup + 1) return false;
    return cell[cell.size() - kGroup - 1] == mark && cell[0] != '0';
  }

  double read_with_comma(std::string_view cell, std::string_view what) {
    std::string pointed(cell);
    std::ranges::replace(pointed, ',', '.');
    if (!to_number(pointed) || (!commas_expected_ && looks_grouped(cell, ','))) {
      refuse("{} is {}; write a plain number, with no mark between thousands", what,
             in_quotes(cell));
    }
    commas_seen_ = commas_expected_ = true;
    require_one_style();
    return parse_number(pointed, what);
  }

  void require_one_style() const {
    if (commas_seen_ && !doubtful_point_.empty()) {
      refuse("the table has decimal commas, so {} is ambiguous; use no mark between thousands",
             in_quotes(doubtful_point_));
    }
  }

  bool commas_expected_;
  bool commas_seen_ = false;
  std::string doubtful_point_;
};

class TargetsReader {
 public:
  TargetsReader(std::string_view text, const Job& job, const ReadOptions& options)
      : header_(find_table_header(text, options.columns)),
        table_(text, header_.separator),
        decimals_(header_.separator),
        map_(job.map) {
    // A map is flat, so a waypoint's z is only carried through.
    if (job.map) header_.columns[static_cast<std::size_t>(Role::z)].reset();
    choose_carried(job.group_by ? folded(*job.group_by) : "");
    if (job.group_by) on_line(header_.line, [&] { require_group_column(*job.group_by); });
    std::int64_t lines = 0;
    for (Scanner rows(text, ",;"); rows.skip_separators(), !rows.at_end(); rows.line()) ++lines;
    targets_.reserve(checked_count(std::max<std::int64_t>(lines - 1, 0), limits::kTargets, "rows"));
    checked_count(lines * std::ssize(carried_), limits::kCarriedCells, "cells to carry through");
  }

  void read_into(Job& job) && {
    bool totals_skipped = false;
    while (table_.next()) {
      const auto cells = table_.cells();
      const bool empty = std::ranges::all_of(cells, &std::string::empty);
      // Exports in pages repeat their header.
      if (table_.line() <= header_.line || empty || std::ranges::equal(cells, header_.cells)) {
        continue;
      }
      if (is_total_row()) {
        totals_skipped = true;
      } else {
        on_line(table_.line(), [&] { add_row(); });
      }
    }
    if (totals_skipped)
      job.warnings.emplace_back("rows of totals are not targets, and were skipped");
    if (!blank_lines_.empty()) job.warnings.push_back(blank_warning());
    job.targets = std::move(targets_);
    job.columns = std::move(carried_);
  }

 private:
  [[nodiscard]] std::string blank_warning() const {
    constexpr std::size_t kListed = 10;
    const std::size_t count = blank_lines_.size();
    return fmt::format("line{} {}{}: the location is empty", count > 1 ? "s" : "",
                       fmt::join(std::span(blank_lines_).first(std::min(count, kListed)), ", "),
                       count > kListed ? fmt::format(" and {} more", count - kListed) : "");
  }

  void carry(std::size_t column, std::string header) {
    carried_from_.push_back(column);
    carried_.push_back({.header = std::move(header)});
  }

  /// A location that a name hides is carried too: a picker needs to see it.
  void choose_carried(const std::string& group_by) {
    bool group_found = false;
    for (std::size_t column = 0; column < header_.cells.size(); ++column) {
      const std::string& name = header_.cells[column];
      const bool read = std::ranges::count(header_.columns, std::optional(column)) > 0;
      const bool hidden = column == header_.column(Role::location) && header_.column(Role::name);
      const bool groups = folded(name) == group_by;
      if (!name.empty() && (!read || hidden || groups)) carry(column, name);
      group_found = group_found || groups;
    }
    for (std::size_t role = 0; role < kRoleNames.size() && !group_found; ++role) {
      const std::optional<std::size_t> column = header_.columns[role];
      if (column && kRoleNames[role] == group_by) carry(*column, group_by);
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
    const auto cells = table_.cells();
    return column && *column < cells.size() ? cells[*column] : std::string_view();
  }
  [[nodiscard]] std::string_view cell(Role role) const { return cell(header_.column(role)); }

  double coordinate(Role role) {
    return checked_coordinate(
        decimals_.read(cell(role), kRoleNames[static_cast<std::size_t>(role)]));
  }

  /// A target may be named Total, so the row must also give no place, or the sum of those above.
  [[nodiscard]] bool is_total_row() const {
    constexpr auto kLabels = std::to_array<std::string_view>(
        {"total", "total:", "totals", "subtotal", "grand total", "sum"});
    const std::string& label = *std::ranges::find_if_not(table_.cells(), &std::string::empty);
    // A spreadsheet's subtotals follow each group, as in "1042 Total" or "1042 Count".
    if (cell(Role::location).empty() && cell(Role::x).empty() && cell(Role::y).empty()) {
      const std::string words = folded(label);
      if (words.ends_with(" total") || words.ends_with(" count")) return true;
    }
    const bool numeric = label[0] <= '9' && label[0] >= '+';
    if (numeric || std::ranges::find(kLabels, folded(label)) == kLabels.end()) return false;
    if (const std::string_view location = cell(Role::location); !header_.has_positions()) {
      return location.empty() || (location == label && !(map_ && map_->find_bin(label)));
    }
    const auto adds_up = [this](Role role, double sum) {
      std::string digits(cell(role));
      std::ranges::replace(digits, ',', '.');
      const std::optional<double> value = to_number(digits);
      constexpr double kNoise = 1e-6;
      return !value || (targets_.size() > 1 && std::abs(*value - sum) < kNoise);
    };
    return adds_up(Role::x, sum_.x) && adds_up(Role::y, sum_.y);
  }

  void require_no_surplus() const {
    const auto cells = table_.cells();
    for (std::size_t column = header_.cells.size(); column < cells.size(); ++column) {
      if (!cells[column].empty()) {
        refuse("the row has {} cells, but the header has {}; quote a cell that holds a separator",
               cells.size(), header_.cells.size());
      }
    }
  }

  /// Where a row has both a location and a position, only a layout can use the location.
  void set_place(Target& target) {
    const std::string_view location = cell(Role::location);
    const bool has_bins = map_ && !map_->data().bins.empty();
    const bool has_position = !cell(Role::x).empty() || !cell(Role::y).empty();
    const bool by_name =
        has_bins && header_.column(Role::location) && !(location.empty() && has_position);
    if (header_.has_positions() && !by_name) {
      target.at = {coordinate(Role::x), coordinate(Role::y)};
      sum_ = {sum_.x + target.at.x, sum_.y + target.at.y};
      if (header_.column(Role::z)) target.at.more = {coordinate(Role::z)};
      if (target.name.empty()) target.name = location;
    } else if (location.empty()) {
      target.location = " ";  // No bin has this name. An empty one would mean the position 0,0.
      blank_lines_.push_back(table_.line());
    } else {
      target.location = location;
    }
  }

  void add_row() {
    require_no_surplus();
    Target& target = targets_.emplace_back();
    target.name = cell(Role::name);
    set_place(target);
    if (const std::string_view load = cell(Role::load); !load.empty()) {
      target.load = checked_load(decimals_.read(load, "the load"), "load");
    }
    for (std::size_t k = 0; k < carried_.size(); ++k) {
      const std::string_view value = cell(carried_from_[k]);
      if (value.empty()) continue;
      carried_[k].values.resize(targets_.size());
      carried_[k].values.back() = value;
    }
  }

  TableHeader header_;
  TableReader table_;
  DecimalReader decimals_;
  std::optional<Map> map_;
  Point sum_;
  std::vector<Target> targets_;
  std::vector<Column> carried_;
  std::vector<std::size_t> carried_from_;
  std::vector<std::size_t> blank_lines_;  ///< Of the rows that name no bin.
};

}  // namespace

void parse_targets(std::string_view text, Job& job, const ReadOptions& options) {
  TargetsReader(text, job, options).read_into(job);
}

}  // namespace gridtour::formats
