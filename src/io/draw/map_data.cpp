#include "io/draw/map_data.hpp"

#include <array>
#include <string>
#include <utility>

#include "io/draw/backdrop.hpp"
#include "io/draw/shades.hpp"

namespace gridtour::draw {
namespace {

/// Spells rows of cells as runs, and notes what they hold.
class RowSpeller {
 public:
  RowSpeller(const Shades& shades, int width) : shades_(shades), width_(width) {}

  /// For each run, its shade as a letter from A, and its length if that is above 1.
  std::string spell(int y) {
    std::string row;
    for (int left = 0, right = 0; left < width_; left = right) {
      const int shade = shades_.at({left, y});
      for (++right; right < width_ && shades_.at({right, y}) == shade;) ++right;
      row += static_cast<char>('A' + shade);
      if (right - left > 1) row += std::to_string(right - left);
      is_used_.at(shade) = true;
      if (shade == Shades::kUnknown) continue;
      known_.include({1.0 * left, 1.0 * y});
      known_.include({1.0 * right, y + 1.0});
    }
    return row;
  }

  [[nodiscard]] bool has_met(int shade) const { return is_used_.at(shade); }
  [[nodiscard]] const Box& known() const { return known_; }

 private:
  const Shades& shades_;
  int width_;
  std::array<bool, Shades::kColours.size()> is_used_{};
  Box known_;
};

void write_passages(PageJson& json, const Job& job, const Map& map) {
  json.add(R"(,"chevron":"{}","arrowColour":"{}","linkColour":"{}")", kChevron, kArrowColour,
           kLinkColour);
  json.key("arrows").list_of(arrow_layers(map), [&](const ArrowLayer& layer) {
    json.add(R"({{"degrees":{})", layer.degrees);
    json.key("outlines").list_of(layer.outlines, [&](const std::string& piece) {
      json.text(piece);
    });
    json.add("}}");
  });
  json.key("links").list_of(links_shown(job), [&](const CellLink& link) {
    json.add("[{},{},{},{},{}]", link.from.x, link.from.y, link.to.x, link.to.y, link.both);
  });
}

void write_bin_cells(PageJson& json, const Map& map) {
  json.key("bins").list_of(map.data().bins, [&](const Bin& bin) {
    json.add("[");
    json.text(bin.name);
    for (const Cell cell : bin.cells) json.add(",{}", map.index_of(cell));
    json.add("]");
  });
}

}  // namespace

Box write_map_data(PageJson& json, const Job& job) {
  if (!job.map) {
    json.add("null");
    return {};
  }
  const Map& map = *job.map;
  const Shades shades(job, map);
  RowSpeller speller(shades, map.width());
  json.add(R"({{"width":{},"height":{})", map.width(), map.height());
  std::string above;
  json.key("rows").list(map.height(), [&](std::size_t y) {
    std::string row = speller.spell(static_cast<int>(y));
    json.add("\"{}\"", row == above ? std::string_view() : std::string_view(row));
    above = std::move(row);
  });
  json.key("shades").list(Shades::kColours.size(), [&](std::size_t k) {
    const int shade = static_cast<int>(k);
    json.add(R"(["{}","{}"])", Shades::kColours.at(k),
             speller.has_met(shade) ? shades.label(shade) : "");
  });
  write_passages(json, job, map);
  write_bin_cells(json, map);
  json.add("}}");
  return with_margin(speller.known(), map);
}

}  // namespace gridtour::draw
