#include "check/legs.hpp"

#include <cmath>
#include <limits>

#include "check/fault.hpp"
#include "check/points.hpp"

namespace gridtour::checking {

double Legs::distance(int from, int to, double claimed) {
  const Site& a = places_.sites[from];
  const Site& b = places_.sites[to];
  // GEO puts two nodes at one point 1 apart. Starts, ends and depots there may be one node or two.
  const bool may_be_one_node = !places_.floor && !job_.matrix && !places_.is_of_a_target(from) &&
                               !places_.is_of_a_target(to) && *a.given == *b.given;
  if (may_be_one_node) return claimed < 0.5 ? 0 : point_distance(job_.metric, *a.given, *b.given);
  if (from == to) return 0;
  if (places_.floor) return search_.shortest(places_.floor->rules, a.cell, b.cell);
  if (job_.matrix) {
    const auto row = static_cast<std::size_t>(a.given->x);
    const auto column = static_cast<std::size_t>(b.given->x);
    return row == column ? 0 : job_.matrix->entries[row * job_.matrix->size + column];
  }
  return point_distance(job_.metric, *a.given, *b.given);
}

double Legs::length(const std::vector<int>& from, std::vector<int>& to, double claimed) {
  double best = std::numeric_limits<double>::infinity();
  std::size_t kept = 0;
  for (const int end : to) {
    for (const int begin : from) {
      const double cost = distance(begin, end, claimed);
      if (cost != best && !(std::abs(cost - claimed) >= std::abs(best - claimed))) {
        best = cost;
        kept = 0;
      }
      if (cost == best && (kept == 0 || to[kept - 1] != end)) to[kept++] = end;
    }
  }
  if (!std::isfinite(best)) throw Fault("there is no way here from the stop before");
  to.resize(kept);
  return best;
}

}  // namespace gridtour::checking
