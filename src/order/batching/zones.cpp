#include "order/batching/zones.hpp"

#include <algorithm>
#include <limits>

namespace gridtour::batching {

// Each centre is the point that is farthest from those before it (Gonzalez, 1985).
Zones::Zones(const BatchProblem& problem)
    : legs_(problem.legs), to_centres_(legs_.size()), from_centres_(legs_.size()) {
  std::vector<Length> apart(legs_.size(), std::numeric_limits<Length>::max());
  std::vector<std::uint8_t> zone_of(legs_.size());
  for (int zone = 0; zone < kCount; ++zone) {
    const auto centre = static_cast<int>(std::ranges::max_element(apart) - apart.begin());
    for (int point = 0; point < legs_.size(); ++point) {
      const Length there = to_centres_[point][zone] = legs_.row(point)[centre];
      const Length back = from_centres_[point][zone] = legs_.row(centre)[point];
      const Length far =
          std::max(there, back) < Legs::kForbidden ? std::min(there, back) : Legs::kForbidden;
      if (far >= apart[point]) continue;
      apart[point] = far;
      zone_of[point] = static_cast<std::uint8_t>(zone);
    }
  }
  for (const Order& order : problem.orders) {
    for (const Pick& pick : order.picks) zones_.push_back(zone_of[pick.points.front()]);
    const auto first = zones_.begin() + static_cast<std::ptrdiff_t>(starts_.back());
    std::sort(first, zones_.end());
    zones_.erase(std::unique(first, zones_.end()), zones_.end());
    starts_.push_back(zones_.size());
  }
}

Zones::Detours Zones::detours_from(std::span<const Call> tour) const {
  Detours least;
  least.fill(2 * Legs::kLongest);
  int here = 0;
  const auto walk_to = [&](int next) {
    const Detours& there = to_centres_[here];
    const Detours& onward = (legs_.is_symmetric ? to_centres_ : from_centres_)[next];
    const std::int16_t direct = legs_.row(here)[next];
    for (int zone = 0; zone < kCount; ++zone) {
      least[zone] =
          std::min(least[zone], static_cast<std::int16_t>(there[zone] + onward[zone] - direct));
    }
    here = next;
  };
  for (const Call& call : tour) walk_to(call.point);
  walk_to(0);
  return least;
}

}  // namespace gridtour::batching
