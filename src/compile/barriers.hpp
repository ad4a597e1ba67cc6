#pragma once

#include <gridtour/job.hpp>

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "compile/locator.hpp"

namespace gridtour {

/// Tells whether it is only unknown space, the clearance or a keep-out zone that cuts a target off.
class Barriers {
 public:
  /// `reached` has a site in each agent's region.
  Barriers(const Job& job, const Locator& locator, std::vector<int> reached)
      : job_(job), locator_(locator), reached_(std::move(reached)) {}

  /// Advice for people on a target with these sites. May be empty.
  std::string hint(int first_site, int end_site);

 private:
  /// The floor as it would be without one barrier.
  struct Lifted {
    std::shared_ptr<const Grid> grid;
    std::set<int> regions;  // The agents'.
    const char* hint;
  };

  void lift(Unknown unknown, double clearance, const char* hint, bool keeps_out = true);

  const Job& job_;
  const Locator& locator_;
  std::vector<int> reached_;
  std::vector<Lifted> lifted_;
  bool is_prepared_ = false;
};

}  // namespace gridtour
