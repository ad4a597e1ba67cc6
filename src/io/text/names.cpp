// Choices and places, as job files and the command line spell them.
#include "io/text/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/limits.hpp>
#include <gridtour/read.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>

#include "base/text.hpp"
#include "io/text/input.hpp"
#include "io/text/numbers.hpp"
#include "job/keys.hpp"
#include "job/ranges.hpp"

namespace gridtour {
namespace {

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> spelled(Names... names) {
  return {names...};
}

std::span<const std::string_view> choices_of(std::string_view key) {
  return find_key<Job, Options>(key)->choices;
}

// Each list is in the order of its enumeration.
auto spellings(Moves /*kind*/) { return choices_of("moves"); }
auto spellings(Metric /*kind*/) { return choices_of("metric"); }
auto spellings(Objective /*kind*/) { return choices_of("objective"); }
auto spellings(Unknown /*kind*/) { return choices_of("unknown"); }
auto spellings(Strategy /*kind*/) { return choices_of("strategy"); }
auto spellings(PathDetail /*kind*/) { return choices_of("path"); }
constexpr auto spellings(Format /*kind*/) {
  return spelled("text", "job", "movingai", "tsplib", "layout", "ros", "image", "tiles", "tiled");
}
constexpr auto spellings(Puzzle /*kind*/) {
  return spelled("battlefield", "eighty-six", "squirrel");
}
constexpr auto spellings(Status /*kind*/) {
  return spelled("optimal", "feasible", "infeasible", "unknown");
}
constexpr auto spellings(StopKind /*kind*/) {
  return spelled("start", "target", "depot", "end", "delivery");
}
constexpr auto spellings(Reason /*kind*/) {
  return spelled("outside the map", "on a wall", "cut off", "unknown name", "too heavy",
                 "does not fit", "skipped");
}

std::string_view without_brackets(std::string_view text) {
  const bool bracketed = (text.starts_with('(') && text.ends_with(')')) ||
                         (text.starts_with('[') && text.ends_with(']'));
  return bracketed ? text.substr(1, text.size() - 2) : text;
}

/// Empty unless the text is nothing but numbers with commas between them.
std::vector<double> listed_numbers(std::string_view text) {
  std::vector<double> numbers;
  while (true) {
    const std::size_t comma = text.find(',');
    const std::optional<double> number = io::to_number(trimmed(text.substr(0, comma)));
    if (!number) return {};
    numbers.push_back(*number);
    if (comma == std::string_view::npos) return numbers;
    text.remove_prefix(comma + 1);
  }
}

}  // namespace

std::size_t io::index_among(std::span<const std::string_view> names, std::string_view name) {
  std::string wanted = folded(name);
  std::ranges::replace(wanted, '_', '-');
  const auto found = std::ranges::find(names, wanted);
  if (found == names.end()) {
    refuse("{} is not one of: {}", in_quotes(name), fmt::join(names, ", "));
  }
  return found - names.begin();
}

template <class Enum>
Enum from_name(std::string_view name) {
  return static_cast<Enum>(io::index_among(spellings(Enum{}), name));
}

template <class Enum>
std::string_view name_of(Enum value) {
  static const auto names = spellings(Enum{});
  const auto index = static_cast<std::size_t>(value);
  if (index >= names.size()) throw std::out_of_range("a value outside its enumeration has no name");
  return names[index];
}

template Moves from_name(std::string_view);
template std::string_view name_of(Moves);
template Metric from_name(std::string_view);
template std::string_view name_of(Metric);
template Objective from_name(std::string_view);
template std::string_view name_of(Objective);
template Unknown from_name(std::string_view);
template std::string_view name_of(Unknown);
template Strategy from_name(std::string_view);
template std::string_view name_of(Strategy);
template PathDetail from_name(std::string_view);
template std::string_view name_of(PathDetail);
template Format from_name(std::string_view);
template std::string_view name_of(Format);
template Puzzle from_name(std::string_view);
template std::string_view name_of(Puzzle);
template Status from_name(std::string_view);
template std::string_view name_of(Status);
template StopKind from_name(std::string_view);
template std::string_view name_of(StopKind);
template Reason from_name(std::string_view);
template std::string_view name_of(Reason);

Place parse_place(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) io::refuse("a position is empty; write it as x,y");
  const std::vector<double> numbers = listed_numbers(without_brackets(text));
  if (numbers.size() < 2) return std::string(text);
  checked_count(std::ssize(numbers), limits::kDimensions, "coordinates");
  for (const double number : numbers) checked_coordinate(number);
  return Position(numbers[0], numbers[1], {numbers.begin() + 2, numbers.end()});
}

End parse_end(std::string_view text) {
  const std::string word = folded(text);
  if (word == "anywhere") return End::anywhere();
  // In capitals it is the cell of a layout, which need not be where this route starts.
  if (word == "start" && trimmed(text) != "START") return End::start();
  return End::at(parse_place(text));
}

}  // namespace gridtour
