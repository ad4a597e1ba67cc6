#include <gridtour/read.hpp>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "io/json/json.hpp"
#include "io/likely_format.hpp"
#include "io/tables/waypoints.hpp"
#include "io/text/input.hpp"
#include "io/tiled/layers.hpp"
#include "io/workbook/archive.hpp"
#include "io/workbook/workbook.hpp"
#include "places.hpp"
#include "tables.hpp"

namespace gridtour::web {
namespace {

bool is_number(std::string_view cell) {
  return !cell.empty() && cell.find_first_not_of("-0123456789") == std::string_view::npos;
}

/// Its `use` is "layout", "tiles", "table", or "bins" for a table that gives both names and
/// positions. Of several sheets with one use, the one with the most `weight` is the likeliest.
Message survey_cells(const io::Table& table) {
  constexpr std::size_t kRowsJudged = 30;
  constexpr std::size_t kWeightOfKnownHeaders = 1'000'000;
  const io::TableHeader header = header_of(table, {});
  const std::vector<Row> rows = rows_from(table, header.separator, header.line, kRowsJudged);
  std::size_t cells = 0;
  std::size_t filled = 0;
  std::size_t numbers = 0;
  for (const Row& row : rows) {
    cells += std::max(row.cells.size(), header.cells.size());
    filled += row.cells.size() - std::ranges::count(row.cells, "");
    numbers += std::ranges::count_if(row.cells, is_number);
  }
  const Columns likely = columns_by_name(header.cells);
  const bool has_names = likely.contains("location");
  const bool has_positions = likely.contains("x") && likely.contains("y");
  if (has_names || has_positions) {
    return {{"use", has_names && has_positions ? "bins" : "table"},
            {"weight", kWeightOfKnownHeaders + filled},
            {"isSure", true}};
  }
  // A layout has aisles, which a table with other headers has not.
  const std::set<std::string> distinct(header.cells.begin(), header.cells.end());
  const bool is_header = distinct.size() == header.cells.size() && !distinct.contains("");
  const char* use = is_header && 4 * filled > 3 * cells ? "table" : "layout";
  if (numbers == filled && 10 * filled > 9 * cells) use = "tiles";
  return {{"use", use}, {"weight", filled}};
}

Message survey_table(const TableSource& source) {
  Message found;
  try {
    source.open([&](const io::Table& table) { found = survey_cells(table); });
  } catch (const InputError&) {
    return {{"use", "other"}};  // Its reader says what is wrong with it, if it is chosen.
  }
  return found;
}

Message survey_archive(const std::string& file, std::string_view bytes) {
  if (io::extension_of(file) != ".zip") {
    Message sheets = Message::array();
    for (const std::string& name : io::sheet_names(bytes)) {
      sheets.push_back(survey_table({file, name}));
      sheets.back()["name"] = name;
    }
    return {{"use", "workbook"}, {"sheets", sheets}};
  }
  io::Archive archive(bytes);
  Message attachments = Message::object();
  for (const std::string& path : archive.names()) {
    const std::string name = std::filesystem::path(path).filename().string();
    if (name.empty() || name.starts_with('.')) continue;
    if (attachments.contains(name)) {
      io::refuse("it holds two files named {}, which this page cannot tell apart; rename one",
                 io::in_quotes(name));
    }
    attachments[name] = attached(name, archive.unpack(path));
  }
  return {{"use", "archive"}, {"attachments", attachments}};
}

/// Pairs of a tile and its count, the commonest first. Only the first few are listed.
Message commonest_tiles(const io::tiled::Layer& layer) {
  constexpr std::size_t kListed = 40;
  constexpr std::uint32_t kWithoutFlips = 0x0FFF'FFFF;
  constexpr std::int64_t kMostCounted = 4'000'000;
  std::map<std::uint32_t, std::int64_t> counts;
  std::int64_t cells = 0;
  for (const io::tiled::Chunk& chunk : layer.chunks) {
    if ((cells += std::int64_t{chunk.width} * chunk.height) > kMostCounted) break;
    for (const std::uint32_t tile : io::tiled::tiles_of(layer, chunk))
      ++counts[tile & kWithoutFlips];
  }
  std::vector<std::pair<std::uint32_t, std::int64_t>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& tile) { return tile.second; });
  sorted.resize(std::min(sorted.size(), kListed));
  return sorted;
}

Message survey_level(std::string bytes) {
  io::tiled::Document level(io::decoded(std::move(bytes), "UTF-8"));
  const io::tiled::Layers layers = io::tiled::layers_of(level);
  Message of_tiles = Message::array();
  std::vector<std::string> of_objects;
  for (const auto& layer : layers.of_tiles) {
    of_tiles.push_back({{"name", layer.path()}, {"tiles", commonest_tiles(layer)}});
  }
  for (const auto& layer : layers.of_objects) of_objects.push_back(layer.path());
  return {{"use", "level"}, {"layers", of_tiles}, {"objects", of_objects}};
}

/// Other faults of a job are mended in the page, but its copy would hide a repeated key.
Message survey_job(const std::string& file, std::string bytes) {
  const Message keys = Message::parse(io::decoded(std::move(bytes), "UTF-8"), nullptr, false);
  try {
    read_job(file, {.format = Format::job});
  } catch (const InputError& error) {
    const bool repeats = std::string_view(error.what()).ends_with(io::kRepeatedKey);
    if (repeats || !keys.is_object() || keys.contains("routes")) throw;
  }
  return {{"use", "job"}, {"job", keys}};
}

std::optional<Message> as_puzzle(const std::string& file) {
  for (const Puzzle puzzle : {Puzzle::battlefield, Puzzle::eighty_six, Puzzle::squirrel}) {
    try {
      return Message{{"use", "job"}, {"job", puzzle_keys(read_puzzle(puzzle, file))}};
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace

Message survey(const Message& request) {
  const std::string file = request.at("file");
  std::string bytes = io::within(file, [&] { return io::read_bytes(file); });
  const std::string extension = io::extension_of(file);
  std::string head = io::head_of(bytes);
  std::ranges::replace(head, '\r', '\n');
  const std::optional<Format> format = io::likely_format(head);
  if (io::is_workbook(bytes)) return io::within(file, [&] { return survey_archive(file, bytes); });
  if (format == Format::tiled || extension == ".tmx" || extension == ".tmj") {
    return io::within(file, [&] { return survey_level(std::move(bytes)); });
  }
  const bool serves_a_level =
      std::set<std::string>{".tsx", ".tsj", ".tx", ".tj"}.contains(extension);
  if (serves_a_level) return {{"use", "tileset"}};
  if (extension == ".json") return survey_job(file, std::move(bytes));
  if (format == Format::image) return {{"use", "picture"}};
  if (format == Format::ros) return {{"use", "ros"}};
  if (io::is_named_as_waypoints(file)) return {{"use", "waypoints"}};
  if (format && format != Format::layout) return {{"use", "map"}};
  if (!extension.ends_with("sv")) {
    if (std::optional<Message> puzzle = as_puzzle(file)) return *puzzle;
  }
  if (bytes.starts_with("%PDF")) io::refuse("{}: a PDF file cannot be read; use its source", file);
  // Any bytes are text in this encoding, and the headers that matter here are ASCII.
  const bool is_wide = bytes.find('\0') != std::string::npos;
  Message found = survey_table({file, {}, is_wide ? "UTF-16" : "ISO-8859-1"});
  if (found["use"] == "layout" && !extension.ends_with("sv")) found["use"] = "map";
  return found;
}

}  // namespace gridtour::web
