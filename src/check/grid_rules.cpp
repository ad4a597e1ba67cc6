#include "check/grid_rules.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "job/map_cache.hpp"

namespace gridtour::checking {

GridRules::GridRules(Map map, Moves moves, bool cut_corners)
    : map_(std::move(map)),
      moves_(moves),
      minds_corners_(!cut_corners && (moves == Moves::eight || moves == Moves::king)) {
  const auto list_links = [this] { return LinkTable(map_.data().links); };
  links_ = map_.data().links.empty() ? std::make_shared<const LinkTable>(list_links())
                                     : map_.cache().get<LinkTable>("check links", list_links);
  for (int down = -2; down <= 2; ++down) {
    for (int across = -2; across <= 2; ++across) {
      if (is_move(across, down)) offsets_.push_back({across, down});
    }
  }
}

bool GridRules::is_move(int across, int down) const {
  const int longer = std::max(std::abs(across), std::abs(down));
  const int shorter = std::min(std::abs(across), std::abs(down));
  if (moves_ == Moves::knight) return longer == 2 && shorter == 1;
  if (moves_ == Moves::four) return longer == 1 && shorter == 0;
  if (moves_ == Moves::diagonal_only) return longer == 1 && shorter == 1;
  return longer == 1;
}

bool GridRules::is_against_arrow(Cell from, Cell to) const {
  const auto opposes = [&](Arrow arrow) {
    return (arrow == Arrow::right && to.x < from.x) || (arrow == Arrow::left && to.x > from.x) ||
           (arrow == Arrow::down && to.y < from.y) || (arrow == Arrow::up && to.y > from.y);
  };
  return opposes(map_.arrow(from)) || opposes(map_.arrow(to));
}

std::optional<double> GridRules::step(Cell from, Cell to) const {
  if (!is_move(to.x - from.x, to.y - from.y) || !map_.is_floor(to)) return std::nullopt;
  if (minds_corners_ && !(map_.is_floor({from.x, to.y}) && map_.is_floor({to.x, from.y}))) {
    return std::nullopt;
  }
  if (is_against_arrow(from, to)) return std::nullopt;
  const bool is_long = moves_ == Moves::eight && from.x != to.x && from.y != to.y;
  return (is_long ? std::numbers::sqrt2 : 1) * (map_.cost(from) + map_.cost(to)) / 2;
}

double GridRules::open_length(Cell from, Cell to) const {
  const double longer = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const double shorter = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  if (moves_ == Moves::four) return longer + shorter;
  if (moves_ == Moves::eight) return longer + (std::numbers::sqrt2 - 1) * shorter;
  if (moves_ == Moves::knight) return std::ceil(std::max(longer / 2, (longer + shorter) / 3));
  return longer;
}

}  // namespace gridtour::checking
