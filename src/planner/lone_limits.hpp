// What no plan can beat for a target, even if it were the only one: from the nearest start, with
// the earliest shift and the largest range. It shows which targets a rule shuts out, and why.
// Where a detour can be shorter than a leg, these limits are only likely.
#pragma once

#include <gridtour/plan.hpp>

#include <string>
#include <vector>

#include "compile/context.hpp"

namespace gridtour {

class LoneLimits {
 public:
  /// Takes four searches of the map.
  explicit LoneLimits(const Context& context);

  /// In the user's units; empty if nothing is seen to shut the task out.
  [[nodiscard]] std::string obstacle(int task) const { return outlook(task).obstacle; }
  /// In seconds.
  [[nodiscard]] double earliest_finish(int task) const { return outlook(task).finish; }

 private:
  struct Outlook {
    std::string obstacle{};
    double finish = 0;
  };

  [[nodiscard]] Outlook outlook(int task) const;
  /// The least over the task's places, in the plan's units; 0 for an empty list.
  [[nodiscard]] double least(const std::vector<Neighbour>& distances, int task) const;
  [[nodiscard]] double between(int task, int other) const;

  const Context& context_;
  const Job& job_;
  const Problem& problem_;
  JobTimes times_;
  Span shifts_{kNever, 0};
  double range_ = 0;
  std::vector<Neighbour> from_starts_;  // These two are empty if some agent has none.
  std::vector<Neighbour> to_ends_;
  std::vector<Neighbour> from_depots_;
  std::vector<Neighbour> to_depots_;
};

/// The targets that certainly cannot be served, with those that fall with them.
std::vector<Unserved> shut_out_targets(const Context& context);

}  // namespace gridtour
