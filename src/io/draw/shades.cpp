#include "io/draw/shades.hpp"

#include <gridtour/solve.hpp>

#include <algorithm>
#include <cmath>

#include "io/draw/words.hpp"
#include "job/masks.hpp"

namespace gridtour::draw {

Shades::Shades(const Job& job, const Map& map)
    : job_(job),
      map_(map),
      walkable_(job.clearance > 0 || has_cost_layers(job) ? walkable_map(job) : map),
      priced_(job.inflation > 0 ? walkable_ : map) {
  const MapData& data = map.data();
  for (int y = 0; y < map.height() && !priced_.data().costs.empty(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (priced_.data().ground[map.index_of({x, y})] == Ground::wall || is_slow({x, y})) continue;
      cheapest_ = std::min(cheapest_, priced_.cost({x, y}));
      dearest_ = std::max(dearest_, priced_.cost({x, y}));
    }
  }
  if (!data.bins.empty()) in_bin_.resize(data.ground.size());
  for (const Bin& bin : data.bins) {
    for (const Cell cell : bin.cells) in_bin_[map.index_of(cell)] = true;
  }
}

int Shades::at(Cell cell) const {
  const std::size_t index = map_.index_of(cell);
  const Ground ground = map_.data().ground[index];
  if (ground == Ground::unknown) return kUnknown;
  if (ground == Ground::wall) return !in_bin_.empty() && in_bin_[index] ? kBin : kWall;
  if (!walkable_.is_floor(cell)) return is_kept_out(job_, cell) ? kKeepOut : kClearance;
  if (is_slow(cell)) return kSlow;
  if (dearest_ <= cheapest_) return 0;
  const double share = std::log(priced_.cost(cell) / cheapest_) / std::log(dearest_ / cheapest_);
  return static_cast<int>(std::ceil(share * kDearest));
}

std::string Shades::label(int shade) const {
  constexpr std::array kBeyondTerrain = {"speed limit", "clearance",   "unknown", "keep out",
                                         "bin",         "partly wall", "wall"};
  if (shade == kDearest) {
    return (job_.inflation > 0 ? "inflation up to cost " : "terrain up to cost ") +
           figure(dearest_);
  }
  return shade > kDearest ? kBeyondTerrain.at(shade - kSlow) : "";
}

bool Shades::is_slow(Cell cell) const { return slowness_at(job_, cell) > 1; }

}  // namespace gridtour::draw
