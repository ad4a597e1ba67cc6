#include "io/maps/text_map.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/maps/parsers.hpp"
#include "io/text/numbers.hpp"
#include "io/text/scanner.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

/// Whether the text is nothing but numbers, and its first row cannot be one of a text map.
bool is_tile_table(std::string_view text) {
  text = trimmed(text);
  const std::string_view row = trimmed(text.substr(0, text.find('\n')));
  return row.find_first_of("-0123456789") == 0 &&
         row.find_first_not_of(kMapLetters) != std::string_view::npos &&
         text.find_first_not_of("0123456789.e+-,; \t\n") == std::string_view::npos;
}

Ground ground_of_letter(char letter) { return letter == '#' ? Ground::wall : Ground::floor; }

/// Most rows of a large map are. With no early exit, the loop is vectorised.
bool is_plain_row(std::string_view row) {
  return std::ranges::count(row, '.') + std::ranges::count(row, '#') == std::ssize(row);
}

void require_map_letters(std::string_view row) {
  const std::size_t first = row.find_first_not_of(kMapLetters);
  if (first == std::string_view::npos) return;
  std::size_t end = first + 1;
  while (end < row.size() && continues_letter(row[end])) ++end;
  refuse(
      "{} in column {} is not a map letter; use . floor, # wall, 1-9 cost, S start, E end, "
      "D depot, * target, > < ^ v one way",
      in_quotes(row.substr(first, end - first)), first + 1);
}

}  // namespace

Arrow arrow_of_letter(char letter) {
  constexpr std::string_view kLetters = ">v<^";  // In the order of the enumeration.
  const std::size_t index = kLetters.find(letter);
  return index == std::string_view::npos ? Arrow::none : static_cast<Arrow>(index + 1);
}

std::vector<Target> targets_at(std::span<const Cell> cells) {
  std::vector<Target> targets;
  targets.reserve(cells.size());
  for (const Cell cell : cells) targets.push_back({.at = Position(cell.x, cell.y)});
  return targets;
}

void TextMapBuilder::add_row(std::string_view row) {
  if (row.empty()) refuse("the row is empty");
  Map::require_size(std::ssize(row), map_.height + 1);
  const bool is_plain = is_plain_row(row);
  if (!is_plain) require_map_letters(row);
  if (map_.height == 0) map_.width = static_cast<int>(row.size());
  if (std::ssize(row) != map_.width) {
    refuse("the row has {} cells, but the first row has {}", row.size(), map_.width);
  }
  if (is_plain) {
    map_.ground.resize(map_.ground.size() + row.size());
    std::ranges::transform(row, map_.ground.end() - map_.width, ground_of_letter);
  } else {
    for (int x = 0; x < map_.width; ++x) add_letter(row, x);
  }
  ++map_.height;
}

void TextMapBuilder::add_letter(std::string_view row, int x) {
  const char letter = row[x];
  map_.ground.push_back(ground_of_letter(letter));
  if (letter == '.' || letter == '#' || letter == '1') return;
  const Position here(x, map_.height);
  if (letter == '*') {
    checked_count(std::ssize(targets_) + 1, limits::kTargets, "targets");
    targets_.push_back({x, map_.height});
  } else if (letter == 'S' || letter == 's') {
    if (job_.start) refuse("a second S; a map has one start");
    job_.start = here;
  } else if (letter == 'E' || letter == 'e') {
    if (job_.end.kind == End::Kind::place) refuse("a second E; a map has one end");
    job_.end = End::at(here);
  } else if (letter == 'D' || letter == 'd') {
    checked_count(std::ssize(job_.depots) + 1, limits::kDepots, "depots");
    job_.depots.emplace_back(here);
  } else if (const Arrow arrow = arrow_of_letter(letter); arrow != Arrow::none) {
    map_.arrows.resize(map_.ground.size());
    map_.arrows.back() = arrow;
  } else {
    map_.costs.resize(map_.ground.size(), 1);
    map_.costs.back() = letter - '0';
  }
}

Job TextMapBuilder::finish() && {
  if (!map_.costs.empty()) map_.costs.resize(map_.ground.size(), 1);
  if (!map_.arrows.empty()) map_.arrows.resize(map_.ground.size());
  job_.targets = targets_at(targets_);
  job_.map = Map(std::move(map_));
  return std::move(job_);
}

Job parse_text_map(std::string_view text) {
  if (is_tile_table(text)) {
    refuse(
        "this is a table of numbers, not a text map; if they are tiles, say which are walls, as in "
        "`walls=1`");
  }
  TextMapBuilder builder;
  Scanner scanner(text.substr(0, text.find_last_not_of(" \t\n") + 1));
  scanner.skip_separators();
  scanner.naming_line([&] {
    while (!scanner.at_end()) builder.add_row(trimmed(scanner.line()));
  });
  return std::move(builder).finish();
}

}  // namespace gridtour::io
