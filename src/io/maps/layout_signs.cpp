#include "io/maps/layout_signs.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>

#include "base/find.hpp"
#include "base/text.hpp"
#include "io/maps/text_map.hpp"
#include "io/text/input.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

Arrow arrow_of_sign(std::string_view text) {
  // In the order of the enumeration.
  constexpr auto kSigns = std::to_array<std::string_view>({"→", "↓", "←", "↑"});
  if (text.size() == 1) return arrow_of_letter(text[0]);
  const auto* const found = find_row(kSigns, text);
  return found == nullptr ? Arrow::none : static_cast<Arrow>(found - kSigns.data() + 1);
}

/// Such as ->, <=, ⇒ or an emoji: nothing but heads and shafts, and at least one head.
bool looks_like_arrow(std::string_view text) {
  // By the first bytes of their UTF-8: Unicode's blocks of arrows, and its triangles.
  constexpr auto kHeads = std::to_array<std::string_view>({"\xE2\x86",
                                                           "\xE2\x87",
                                                           "\xE2\x9E",
                                                           "\xE2\x9F",
                                                           "\xE2\xA4",
                                                           "\xE2\xA5",
                                                           "\xE2\xAC",
                                                           "\xE2\xAD",
                                                           "\xE2\xAE",
                                                           "\xF0\x9F\xA0",
                                                           "\xF0\x9F\xA1",
                                                           "▲",
                                                           "▶",
                                                           "►",
                                                           "▼",
                                                           "◀",
                                                           "◄",
                                                           "<",
                                                           ">",
                                                           "^"});
  constexpr auto kShafts =
      std::to_array<std::string_view>({"-", "=", "|", " ", "–", "—", "\uFE0E", "\uFE0F"});
  constexpr auto kNoArrows = std::to_array<std::string_view>({"⬛", "⬜", "⬤", "⭐", "⭕"});
  const auto begins = [&](std::string_view sign) { return text.starts_with(sign); };
  bool has_head = false;
  while (!text.empty()) {
    const bool is_head =
        std::ranges::any_of(kHeads, begins) && std::ranges::none_of(kNoArrows, begins);
    if (!is_head && std::ranges::none_of(kShafts, begins)) return false;
    has_head = has_head || is_head;
    text.remove_prefix(1);
    while (!text.empty() && continues_letter(text[0])) text.remove_prefix(1);
  }
  return has_head;
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
  text = trimmed(text.substr(word.size()));
  return word;
}

double link_cost_from(std::string_view text) {
  constexpr std::size_t kThousands = 4;  // A comma and three digits.
  if (text.size() > kThousands && text[text.size() - kThousands] == ',' && text[0] != '0') {
    refuse("the comma in the cost {} could separate thousands; remove it, or use a point",
           in_quotes(text));
  }
  return checked_number(parse_number(with_decimal_point(text), "the cost"), {0, limits::kCellCost},
                        "cost");
}

}  // namespace

bool LayoutSigns::add(std::string_view text, Cell cell) {
  if (add_arrow(text, cell) || add_landing(text, cell)) return true;
  note_near_miss(text, cell);
  return false;
}

void LayoutSigns::note_near_miss(std::string_view text, Cell cell) {
  if (text == "#") return;
  if (text == "V" && !capital_v_) capital_v_ = cell;
  has_lettered_bins_ = has_lettered_bins_ || text == "U";
  if (!misspelt_arrow_ && looks_like_arrow(text)) misspelt_arrow_.emplace(cell, text);
}

bool LayoutSigns::add_arrow(std::string_view text, Cell cell) {
  const Arrow arrow = arrow_of_sign(text);
  if (arrow == Arrow::none || (text == "v" && v_as_bin_)) return false;
  has_sure_arrow_ = has_sure_arrow_ || text != "v";
  arrows_.emplace_back(cell, arrow);
  return true;
}

bool LayoutSigns::add_landing(std::string_view text, Cell cell) {
  if (!text.starts_with('L') && !text.starts_with('l')) return false;
  std::string_view rest = text;
  if (folded(take_word(rest)) != "link") return false;
  const std::string_view name = take_word(rest);
  if (name.empty() || (!rest.empty() && !to_number(with_decimal_point(rest)))) {
    if (!misspelt_link_) misspelt_link_.emplace(cell, text);
    return false;
  }
  Landings& link = links_.try_emplace(folded(name), Landings{std::string(text)}).first->second;
  if (link.is_bin) return false;
  if (link.cells.empty()) link.name = name;
  link.cells.push_back(cell);
  if (!rest.empty()) link.costs.emplace_back(cell, rest);
  return true;
}

bool LayoutSigns::take_back_bins() {
  if (!arrows_.empty() && !has_sure_arrow_) v_as_bin_ = arrows_.front().first;
  bool any = v_as_bin_.has_value();
  for (auto& [name, link] : links_) {
    link.is_bin = link.cells.size() == 1;
    any = any || link.is_bin;
  }
  if (!any) return false;
  arrows_.clear();
  for (auto& [name, link] : links_) {
    if (!link.is_bin) link = {link.text};
  }
  return true;
}

double LayoutSigns::cost_of(const Landings& link) {
  std::optional<double> cost;
  for (const auto& stated : link.costs) {
    const Cell cell = stated.first;
    within(fmt::format("the link at {},{}", cell.x, cell.y), [&] {
      const double own = link_cost_from(stated.second);
      const Cell first = link.costs.front().first;
      if (cost.value_or(own) != own) {
        refuse("it costs {}, but {} at {},{}; a link has one cost", own, *cost, first.x, first.y);
      }
      cost = own;
    });
  }
  return cost.value_or(1);
}

void LayoutSigns::put_on(MapData& map, std::vector<std::string>& warnings) const {
  const auto warn_of_bin = [&](Cell cell, std::string_view text, std::string_view why) {
    warnings.push_back(
        fmt::format("{} at {},{} is read as a bin{}", in_quotes(text), cell.x, cell.y, why));
  };
  if (v_as_bin_)
    warn_of_bin(*v_as_bin_, "v", ", since there is no other arrow; for an arrow, type ↓");
  if (capital_v_ && !has_lettered_bins_) warn_of_bin(*capital_v_, "V", "; for an arrow, type ↓");
  if (misspelt_arrow_) {
    warn_of_bin(misspelt_arrow_->first, misspelt_arrow_->second,
                "; an arrow is one of > < ^ v, or of → ← ↑ ↓");
  }
  if (misspelt_link_) {
    warn_of_bin(misspelt_link_->first, misspelt_link_->second,
                "; a link has a name of one word and then its cost, as in LINK Lift 20");
  }
  if (!arrows_.empty()) map.arrows.resize(map.ground.size());
  for (const auto& [cell, arrow] : arrows_) {
    map.arrows[static_cast<std::size_t>(cell.y) * map.width + cell.x] = arrow;
  }
  for (const auto& [name, link] : links_) {
    if (link.is_bin) {
      warn_of_bin(link.cells.front(), link.text, ", since no other cell has that link's name");
      continue;
    }
    if (std::ssize(link.cells) - 1 > limits::kLinksAtACell) {
      refuse("{} is in more cells than the limit of {}", in_quotes(link.text),
             limits::kLinksAtACell + 1);
    }
    map.link_names.push_back({link.name, link.cells});
    const double cost = cost_of(link);
    for (std::size_t to = 0; to < link.cells.size(); ++to) {
      for (std::size_t from = 0; from < to; ++from) {
        map.links.push_back({link.cells[from], link.cells[to], cost});
      }
    }
    checked_count(std::ssize(map.links), limits::kLinks, "links");
  }
}

}  // namespace gridtour::io
