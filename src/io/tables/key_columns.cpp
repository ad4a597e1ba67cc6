#include "io/tables/key_columns.hpp"

#include <gridtour/limits.hpp>
#include <gridtour/read.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "io/text/names.hpp"
#include "io/text/numbers.hpp"
#include "job/bins.hpp"
#include "job/precedence.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

bool looks_numeric(std::string_view text) {
  return to_number(with_decimal_point(text)).has_value();
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDecimalDigits) == std::string_view::npos;
}

/// Sorts as people do: in any letter case, and with A2 before A10.
std::string natural_key(std::string_view text) {
  const std::string lower = folded(text);
  std::string key;
  for (std::size_t at = 0; at < lower.size();) {
    const std::size_t end = std::min(lower.find_first_not_of(kDecimalDigits, at), lower.size());
    if (end == at) {
      key += lower[at++];
      continue;
    }
    at = std::min(lower.find_first_not_of('0', at), end);
    key += fmt::format("{:010}{}", end - at, lower.substr(at, end - at));  // Shorter is smaller.
    at = end;
  }
  return key;
}

/// A spreadsheet keeps a time as a share of a day, after the days since 1900 if it has a date.
bool could_be_days(double number) {
  constexpr double kYear2000 = 36526;
  constexpr double kYear2100 = 73051;
  return number < 1 || (number >= kYear2000 && number < kYear2100);
}

/// Between semicolons or commas.
std::vector<std::string_view> listed_items(std::string_view text) {
  const char separator = text.find(';') == std::string_view::npos ? ',' : ';';
  std::vector<std::string_view> items;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(separator, at), text.size());
    if (const auto item = trimmed(text.substr(at, end - at)); !item.empty()) items.push_back(item);
    at = end + 1;
  }
  return items;
}

}  // namespace

template <class Owner>
std::vector<KeyColumns::Plain<Owner>> KeyColumns::plain_columns(const TableHeader& header,
                                                                std::string_view prefix) {
  std::vector<Plain<Owner>> columns;
  for (const KeyOf<Owner>& key : keys_of<Owner>()) {
    const std::string role = fmt::format("{}{}", prefix, key.name);
    const bool is_own_role = std::ranges::count(role_names().first(kOwnRoles), role) > 0;
    if (!key.is_plain() || is_own_role || role == "rank" || role == "sequence") continue;
    if (const Index column = header.column(role)) columns.push_back({&key, *column});
  }
  return columns;
}

KeyColumns::KeyColumns(const TableHeader& header, const Job& job, DecimalReader& decimals)
    : decimals_(decimals),
      job_(job),
      of_target_(plain_columns<Target>(header, "")),
      of_rules_(plain_columns<TargetRules>(header, "")),
      of_delivery_(plain_columns<Delivery>(header, "to_")),
      to_(header.column("to")),
      to_x_(header.column("to_x")),
      to_y_(header.column("to_y")),
      to_z_(job.map ? std::nullopt : header.column("to_z")),
      rank_(header.column("rank")),
      sequence_(header.column("sequence")),
      after_(header.column("after")) {
  for (const Index column : std::span(header.columns).subspan(kOwnRoles)) {
    if (column) all_.push_back(*column);
  }
  if (to_x_.has_value() != to_y_.has_value()) refuse("`columns`: to_x and to_y go together");
}

bool KeyColumns::reads(std::size_t column) const { return std::ranges::count(all_, column) > 0; }

std::string_view KeyColumns::cell(Index column) const {
  return column && *column < row_.size() ? row_[*column] : std::string_view();
}

void KeyColumns::note_plain_time(double number) {
  if (line_in_seconds_ == 0) line_in_seconds_ = line_;
  if (line_with_fraction_ == 0 && number != std::floor(number)) line_with_fraction_ = line_;
  could_be_days_ = could_be_days_ && could_be_days(number);
}

KeyValue KeyColumns::value_from(const Key& key, std::string_view text, TimeReader& times) {
  if (key.type == KeyType::text || key.type == KeyType::label) return text;
  if (key.type == KeyType::time && !looks_numeric(text)) return times.read(text, key.name);
  if (key.type == KeyType::duration && !looks_numeric(text)) return parse_duration(text, key.name);
  if (key.is_real()) {
    const double number = checked_number(decimals_.read(text, key.name), key.range, key.name);
    if (key.type == KeyType::time && number != 0) note_plain_time(number);
    return number;
  }
  if (key.type == KeyType::whole) {
    const double number = decimals_.read(text, key.name);
    return within(key.name, [&] { return checked_whole(number, key.range); });
  }
  constexpr auto kFlags = std::to_array<std::string_view>({"false", "true", "no", "yes", "0", "1"});
  return within(key.name, [&]() -> KeyValue {
    if (key.type == KeyType::flag) return index_among(kFlags, text) % 2 == 1;
    return std::uint64_t{index_among(key.choices, text)};
  });
}

template <class Owner>
void KeyColumns::set_plain(const std::vector<Plain<Owner>>& columns, Owner& owner,
                           TimeReader& times) {
  for (const auto& [key, column] : columns) {
    if (!cell(column).empty()) key->set(owner, value_from(*key, cell(column), times));
  }
}

/// As for the target itself, where a row has both a name and a position, only a job with bins
/// uses the name.
std::optional<Delivery> KeyColumns::delivery(TimeReader& times) {
  const std::string_view name = cell(to_);
  const bool has_position = !cell(to_x_).empty() || !cell(to_y_).empty();
  const auto coordinate = [this](Index column, std::string_view what) {
    return checked_coordinate(decimals_.read(cell(column), what));
  };
  Delivery delivery;
  if (has_position && (name.empty() || !has_bins(job_))) {
    delivery.at = {coordinate(to_x_, "to_x"), coordinate(to_y_, "to_y")};
    if (to_z_) delivery.at.more = {coordinate(to_z_, "to_z")};
  } else if (name.empty()) {
    for (const auto& [key, column] : of_delivery_) {
      if (!cell(column).empty()) refuse("the row has a to_{}, but no place to go to", key->name);
    }
    return std::nullopt;
  } else if (Place place = parse_place(name);
             std::holds_alternative<Position>(place) && !bin_bearing(job_, name)) {
    delivery.at = std::get<Position>(std::move(place));
  } else {
    delivery.location = name;
  }
  set_plain(of_delivery_, delivery, times);
  return delivery;
}

void KeyColumns::read_row(const Rows& table, std::size_t index, Target& target) {
  if (all_.empty()) return;
  row_ = table.cells();
  line_ = table.line();
  if (std::ranges::all_of(all_, [this](std::size_t column) { return cell(column).empty(); }))
    return;
  TimeReader times;
  set_plain(of_target_, target, times);
  TargetRules& rules = target.rules.edit();
  set_plain(of_rules_, rules, times);
  rules.to = delivery(times);
  rules.date = times.date();
  rules.line = static_cast<int>(line_);
  saw_clock_ = saw_clock_ || times.saw_clock();
  if (!cell(rank_).empty()) ranks_.push_back({index, std::string(cell(rank_))});
  if (!cell(sequence_).empty()) sequences_.push_back({index, std::string(cell(sequence_))});
  if (!cell(after_).empty()) afters_.push_back({index, std::string(cell(after_))});
}

/// Sets a key that puts targets in order, from numbers or else from text.
void KeyColumns::set_turns(std::string_view name, std::span<const Kept> cells,
                           std::span<Target> targets, Job& job) {
  const auto& key = *std::ranges::find(keys_of<TargetRules>(), name, &Key::name);
  const auto text = std::ranges::find_if_not(cells, looks_numeric, &Kept::text);
  if (text == cells.end()) {
    for (const auto& [target, number] : cells) {
      TargetRules& rules = targets[target].rules.edit();
      const std::string_view digits = number;
      key.set(rules, on_line(rules.line, [&] {
                return checked_number(decimals_.read(digits, name), key.range, name);
              }));
    }
    return;
  }
  if (std::ranges::any_of(cells, looks_numeric, &Kept::text)) {
    job.warnings.push_back(
        fmt::format("line {0}: the {1} {2} is not a number, so all {1}s are sorted as text",
                    targets[text->target].rules->line, name, in_quotes(text->text)));
  }
  std::map<std::string, std::vector<std::size_t>> bearers;
  for (const auto& [target, words] : cells) bearers[natural_key(words)].push_back(target);
  double turn = 0;
  for (const auto& [sorted, alike] : bearers) {
    ++turn;
    for (const std::size_t target : alike) key.set(targets[target].rules.edit(), turn);
  }
}

void KeyColumns::set_references(std::span<Target> targets, const Job& job) const {
  if (afters_.empty()) return;
  std::unordered_set<std::string_view> names;
  for (Target& target : targets) {
    // A node's number is about to become a position, and must go on naming its target.
    if (job.names_nodes && target.name.empty()) target.name = target.location;
    names.insert(name_of_target(target));
  }
  // Where names are numbers, a mistyped one must not pass for an index.
  const bool takes_indices = std::ranges::none_of(names, is_digits);
  for (const auto& [target, text] : afters_) {
    std::vector<TargetReference>& after = targets[target].rules.edit().after;
    for (const std::string_view item :
         names.contains(text) ? std::vector<std::string_view>{text} : listed_items(text)) {
      const double index = takes_indices && is_digits(item) ? to_number(item).value_or(-1) : -1;
      if (index >= 0 && index <= limits::kTargets) {
        after.emplace_back(static_cast<int>(index));
      } else {
        after.emplace_back(std::string(item));
      }
    }
  }
}

void KeyColumns::finish(std::span<Target> targets, Job& job) {
  set_turns("rank", ranks_, targets, job);
  set_turns("sequence", sequences_, targets, job);
  set_references(targets, job);
  job.clock_times = job.clock_times || saw_clock_;
  if (could_be_days_ && line_with_fraction_ > 0) {
    job.warnings.push_back(
        fmt::format("line {}: the times look like a spreadsheet's days, but count as seconds; if "
                    "they are clock times, format their cells as times and save the file again",
                    line_with_fraction_));
  } else if (job.clock_times && line_in_seconds_ > 0) {
    job.warnings.push_back(
        fmt::format("line {}: a time is a plain number, and counts as seconds since midnight; "
                    "write a clock time as 14:00",
                    line_in_seconds_));
  }
}

}  // namespace gridtour::io
