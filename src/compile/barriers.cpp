#include "compile/barriers.hpp"

#include <gridtour/error.hpp>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <utility>

namespace gridtour {

std::string Barriers::hint(int first_site, int end_site) {
  if (!job_.map || first_site == end_site) return "";
  if (!std::exchange(is_prepared_, true)) {
    if (job_.unknown == Unknown::wall && job_.map->data().frame) {
      lift(Unknown::floor, job_.clearance,
           "only unknown space is in the way; `unknown=floor` opens it");
    }
    if (job_.clearance > 0) {
      lift(job_.unknown, 0,
           "the way is too narrow for the clearance; a smaller `clearance` opens it");
    }
    if (job_.keep_out) lift(job_.unknown, job_.clearance, "a keep-out zone is in the way", false);
  }
  for (int site = first_site; site < end_site; ++site) {
    const auto is_here = [&](int other) { return locator_.region(other) == locator_.region(site); };
    for (const Lifted& lifted : lifted_) {
      if (!lifted.regions.contains(lifted.grid->region(locator_.cell(site)))) continue;
      // Where an agent can get there, what is cut off is the depot.
      return std::ranges::any_of(reached_, is_here) ? "" : lifted.hint;
    }
  }
  return "";
}

void Barriers::lift(Unknown unknown, double clearance, const char* hint, bool keeps_out) {
  Job changed;
  changed.map = job_.map;
  changed.moves = job_.moves;
  changed.cut_corners = job_.cut_corners;
  changed.clearance = clearance;
  changed.unknown = unknown;
  changed.links = job_.links;
  if (keeps_out) changed.keep_out = job_.keep_out;
  Lifted lifted{grid_of(changed, walkable_map(changed)), {}, hint};
  for (const int site : reached_) lifted.regions.insert(lifted.grid->region(locator_.cell(site)));
  lifted_.push_back(std::move(lifted));
}

}  // namespace gridtour
