// A floor drawn in a spreadsheet, with named bins.
#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "io/maps/layout_signs.hpp"
#include "io/maps/parsers.hpp"
#include "io/tables/table.hpp"
#include "io/tables/table_sniffer.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

constexpr std::string_view kSideLetters = "nesw";
constexpr std::array<Cell, 4> kSideSteps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// A bin's cell, and the sides from which it may be served.
struct Face {
  std::size_t bin;
  Cell cell;
  std::span<const Cell> sides;
};

bool is_layout_floor(std::string_view text) {
  return text.empty() || text == "." || (text.starts_with('(') && text.ends_with(')'));
}

using FloorWords = std::unordered_set<std::string>;

/// An entry counts whole, and as a list with commas.
FloorWords floor_words(const std::vector<std::string>& entries) {
  FloorWords words;
  for (const std::string_view entry : entries) {
    words.insert(folded(entry));
    for (std::size_t at = 0; at < entry.size();) {
      const std::size_t comma = std::min(entry.find(',', at), entry.size());
      words.insert(folded(entry.substr(at, comma - at)));
      at = comma + 1;
    }
  }
  return words;
}

/// Takes a side, such as ":N", off the end of a bin's name.
std::span<const Cell> take_sides(std::string_view& name) {
  const std::size_t colon = name.rfind(':');
  if (colon == std::string_view::npos) return kSideSteps;
  const std::string suffix = folded(name.substr(colon + 1));
  const std::size_t side = kSideLetters.find(suffix);
  if (suffix.size() != 1 || side == std::string_view::npos) return kSideSteps;
  name = trimmed(name.substr(0, colon));
  if (name.empty()) refuse("a bin has a side but no name");
  return std::span(kSideSteps).subspan(side, 1);
}

class LayoutReader {
 public:
  LayoutReader(LayoutSigns& signs, const FloorWords& floor, bool has_merged_cells)
      : signs_(signs), floor_(floor), has_merged_cells_(has_merged_cells) {}

  void add_row(std::span<const std::string> cells) {
    width_ = std::max(width_, static_cast<int>(cells.size()));
    Map::require_size(std::max(width_, 1), height_ + 1);
    table_sniffer_.add_row(cells);
    const bool topmost = filled_ == 0;
    for (int x = 0; x < std::ssize(cells); ++x) add_cell(cells[x], {x, height_});
    ++height_;
    if (topmost) warn_of_title();
  }

  Job finish() && {
    require_drawing();
    MapData map{.width = width_, .height = height_};
    map.ground.resize(static_cast<std::size_t>(width_) * height_, Ground::floor);
    for (const Cell wall : walls_) map.ground[index_of(wall)] = Ground::wall;
    find_stands(map.ground);
    signs_.put_on(map, job_.warnings);
    map.bins = std::move(bins_);
    job_.map = Map(std::move(map));
    return std::move(job_);
  }

 private:
  /// A title cannot be told from a bin for sure, and every row counts, so it is not skipped.
  void warn_of_title() {
    const bool is_alone =
        filled_ == 1 || (has_merged_cells_ && filled_ == faces_.size() && bins_.size() == 1);
    if (!is_alone || faces_.empty() || bins_[0].name.find(' ') == std::string::npos) return;
    job_.warnings.push_back(fmt::format(
        "line {}: {} is read as a bin; if it is a title, delete the rows above the floor", height_,
        in_quotes(bins_[0].name)));
  }

  /// Bins may be named X and Y, so any sign of a drawing counts against this.
  [[nodiscard]] bool is_targets_table() const {
    const auto has = [this](const char* name) { return bin_numbers_.contains(name); };
    if (has("start") || has("end") || has("depot") || faces_.size() < walls_.size()) return false;
    const bool no_floor = walls_.size() == static_cast<std::size_t>(width_) * height_;
    return no_floor || has("location") || (has("x") && has("y") && numbers_ > 0);
  }

  void require_drawing() const {
    if (numbers_ > 0 && numbers_ == filled_) {
      refuse(
          "the table holds nothing but numbers. If they are tiles, say which are walls, as in "
          "`walls=1`; if they are positions, add the header x,y and give the file with `targets`; "
          "if they are the names of bins, add a START cell");
    }
    Map::require_size(width_, height_);
    if (width_ == 1 && height_ == 1 && !faces_.empty()) {
      refuse(
          "the whole layout reads as the one cell {}; if `encoding` is meant for the targets file "
          "alone, give `read_targets(encoding)`",
          in_quotes(bins_[0].name));
    }
    if (table_sniffer_.is_table() || is_targets_table()) {
      refuse("this looks like a table of targets, not a layout; give it with `targets`");
    }
  }

  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * width_ + cell.x;
  }

  std::size_t add_to_bin(std::string_view name, Cell cell) {
    const auto [entry, is_new] = bin_numbers_.try_emplace(folded(name), bins_.size());
    if (is_new) bins_.push_back({.name = std::string(name)});
    bins_[entry->second].cells.push_back(cell);
    return entry->second;
  }

  /// False if the text is not START, END or DEPOT.
  bool add_mark(std::string_view text, Cell cell) {
    const std::string word = folded(text);
    if (word == "start") {
      if (job_.start) refuse("a second START; a layout has one start");
      job_.start = Position(cell.x, cell.y);
    } else if (word == "end") {
      if (job_.end.kind == End::Kind::place) refuse("a second END; a layout has one end");
      job_.end = End::at(Position(cell.x, cell.y));
    } else if (word == "depot") {
      checked_count(std::ssize(job_.depots) + 1, limits::kDepots, "depots");
      job_.depots.emplace_back(Position(cell.x, cell.y));
    } else {
      return false;
    }
    bins_[add_to_bin(text, cell)].stands.push_back(cell);
    return true;
  }

  void add_cell(std::string_view text, Cell cell) {
    if (text.empty()) return;
    ++filled_;
    if (!floor_.empty() && floor_.contains(folded(text))) return;
    if (is_layout_floor(text) || add_mark(text, cell) || signs_.add(text, cell)) return;
    if (to_number(text) || text.find_first_not_of("0123456789 ") == std::string_view::npos)
      ++numbers_;
    walls_.push_back(cell);
    if (text == "#") return;
    const std::span<const Cell> sides = take_sides(text);
    faces_.push_back({add_to_bin(text, cell), cell, sides});
  }

  void find_stands(const std::vector<Ground>& ground) {
    for (const Face& face : faces_) {
      for (const Cell step : face.sides) {
        const Cell stand{face.cell.x + step.x, face.cell.y + step.y};
        const bool inside = stand.x >= 0 && stand.y >= 0 && stand.x < width_ && stand.y < height_;
        if (inside && ground[index_of(stand)] == Ground::floor) {
          bins_[face.bin].stands.push_back(stand);
        }
      }
    }
    for (Bin& bin : bins_) {
      std::ranges::sort(bin.stands, {}, [this](Cell cell) { return index_of(cell); });
      bin.stands.erase(std::unique(bin.stands.begin(), bin.stands.end()), bin.stands.end());
    }
  }

  LayoutSigns& signs_;
  const FloorWords& floor_;
  bool has_merged_cells_;
  Job job_;
  TableSniffer table_sniffer_;
  int width_ = 0;
  int height_ = 0;
  std::size_t filled_ = 0;
  std::size_t numbers_ = 0;
  std::vector<Cell> walls_;
  std::vector<Face> faces_;
  std::vector<Bin> bins_;
  std::unordered_map<std::string, std::size_t> bin_numbers_;
};

/// `add_rows(reader)` may be called twice.
template <class AddRows>
Job read_layout(const FloorWords& floor, bool has_merged_cells, AddRows&& add_rows) {
  LayoutSigns signs;
  const auto read = [&] {
    LayoutReader reader(signs, floor, has_merged_cells);
    add_rows(reader);
    return reader;
  };
  LayoutReader first = read();
  return signs.take_back_bins() ? read().finish() : std::move(first).finish();
}

/// What marks one spot stays in the first cell of a merged range, and the rest is floor.
Sheet::Spread spread_on_layout(std::string_view text) {
  const std::string word = folded(text);
  const bool is_spot =
      word == "start" || word == "end" || word == "depot" || word.starts_with("link ");
  return is_spot ? Sheet::Spread::nowhere : Sheet::Spread::everywhere;
}

}  // namespace

Job parse_layout(std::string_view text, const std::vector<std::string>& floor) {
  return read_layout(floor_words(floor), false, [&](LayoutReader& reader) {
    for_each_grid_row(text, [&](std::span<const std::string> cells) { reader.add_row(cells); });
  });
}

Job parse_layout_sheet(Sheet sheet, const std::vector<std::string>& floor) {
  const bool has_merged_cells = !sheet.merged.empty();
  sheet.unmerge(spread_on_layout);
  return read_layout(floor_words(floor), has_merged_cells, [&](LayoutReader& reader) {
    for (const std::unique_ptr<Rows> rows = sheet.rows(','); rows->next();) {
      const std::span<const std::string> cells = rows->cells();
      for (std::size_t column = 0; column < cells.size(); ++column) rows->require_value(column);
      on_line(rows->line(), [&] { reader.add_row(cells); });
    }
  });
}

}  // namespace gridtour::io
