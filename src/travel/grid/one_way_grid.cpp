// What arrows and links add to a `Grid`.
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "travel/grid/grid.hpp"

namespace gridtour {

void Grid::obey_arrows(const Map& map) {
  constexpr std::array<Cell, 5> kPointsTo{{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  has_arrows_ = true;
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width(); ++x) {
      if (map.arrow({x, y}) == Arrow::none) continue;
      const Cell arrow = kPointsTo[static_cast<int>(map.arrow({x, y}))];
      const int spot = spot_of({x, y});
      for (int direction = 0; direction < directions_; ++direction) {
        if (arrow.x * deltas_[direction].x + arrow.y * deltas_[direction].y >= 0) continue;
        for (const int from : {spot, spot - offsets_[direction]}) {
          if (can_step(from, direction)) properties_.symmetric = false;
          exits_[from] &= ~(1U << direction);
        }
      }
    }
  }
}

void Grid::add_links(const Map& map) {
  std::vector<Jump> jumps;
  double least_share = 1;
  for (const CellLink& link : map.data().links) {
    const double scaled = link.cost * units_.per_length;
    const Cost cost = units_.exact ? std::llround(scaled) : static_cast<Cost>(scaled);
    jumps.push_back({spot_of(link.from), spot_of(link.to), cost, link.cost});
    if (link.both) jumps.push_back({spot_of(link.to), spot_of(link.from), cost, link.cost});
    dearest_step_ = std::max(dearest_step_, cost);
    // A knight's bound is rounded down, so one link can be worth a move more than it says.
    const Cost apart =
        open_(link.from, link.to) + (open_.moves == Moves::knight ? open_.straight : 0);
    least_share = std::min(least_share, static_cast<double>(cost) / static_cast<double>(apart));
  }
  if (least_share < 1) {
    const auto lowered = [&](Cost step) {
      return static_cast<Cost>(least_share * static_cast<double>(step));
    };
    lower_bound_.straight = lowered(open_.straight);
    lower_bound_.diagonal = std::min(lowered(open_.diagonal), 2 * lower_bound_.straight);
  }
  set_jumps(std::move(jumps));
  for (const Jump& jump : jumps_) {
    const auto is_its_return = [&](const Jump& back) {
      return back.to == jump.from && back.cost == jump.cost;
    };
    if (std::ranges::none_of(jumps_from(jump.to), is_its_return)) properties_.symmetric = false;
  }
}

void Grid::set_jumps(std::vector<Jump> jumps) {
  std::ranges::sort(jumps, {},
                    [](const Jump& jump) { return std::tie(jump.from, jump.to, jump.length); });
  const auto repeats = [](const Jump& a, const Jump& b) {
    return a.from == b.from && a.to == b.to;
  };
  jumps.erase(std::unique(jumps.begin(), jumps.end(), repeats), jumps.end());
  jumps_ = std::move(jumps);
  has_jumps_.assign(spots(), false);
  for (const Jump& jump : jumps_) has_jumps_[jump.from] = true;
}

int Grid::step_of_link(int from, int to) const {
  const std::span<const Jump> jumps = jumps_from(from);
  return kFirstLink + static_cast<int>(std::ranges::find(jumps, to, &Jump::to) - jumps.begin());
}

std::vector<std::uint8_t> Grid::turned_exits(bool keeps_own) const {
  std::vector<std::uint8_t> exits = keeps_own ? exits_ : std::vector<std::uint8_t>(spots());
  for (int spot = 0; spot < spots(); ++spot) {
    for (int direction = 0; direction < directions_; ++direction) {
      if (!can_step(spot, direction)) continue;
      exits[spot + offsets_[direction]] |= 1U << (direction ^ directions_ / 2);
    }
  }
  return exits;
}

std::unique_ptr<const Grid> Grid::turned(bool keeps_own) const {
  auto other = std::make_unique<Grid>(*this);
  other->searches_ = std::make_shared<Searches>();
  other->exits_ = turned_exits(keeps_own);
  other->forward_ = keeps_own ? nullptr : this;
  other->properties_.symmetric = keeps_own;
  std::vector<Jump> jumps = keeps_own ? jumps_ : std::vector<Jump>();
  for (const Jump& jump : jumps_) jumps.push_back({jump.to, jump.from, jump.cost, jump.length});
  other->set_jumps(std::move(jumps));
  return other;
}

const Grid::Searches& Grid::with_turned_grids() const {
  std::call_once(searches_->turned, [&] {
    searches_->backward = turned(false);
    searches_->two_way = turned(true);
  });
  return *searches_;
}

const Grid& Grid::backward() const {
  if (properties_.symmetric) return *this;
  return forward_ != nullptr ? *forward_ : *with_turned_grids().backward;
}

const Grid& Grid::two_way() const {
  return properties_.symmetric ? *this : *with_turned_grids().two_way;
}

}  // namespace gridtour
