#pragma once

#include <gridtour/job.hpp>

#include <vector>

#include "check/grid_search.hpp"
#include "check/places.hpp"

namespace gridtour::checking {

/// Measures the way from stop to stop, for a route that has no path.
class Legs {
 public:
  Legs(const Job& job, const Places& places, GridSearch& search)
      : job_(job), places_(places), search_(search) {}

  /// Of the legs between two stops' sites, the length nearest to the claim. Narrows `to` to match.
  /// Throws a Fault if there is no way.
  double length(const std::vector<int>& from, std::vector<int>& to, double claimed);

 private:
  double distance(int from, int to, double claimed);

  const Job& job_;
  const Places& places_;
  GridSearch& search_;
};

}  // namespace gridtour::checking
