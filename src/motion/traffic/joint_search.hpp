// A search over the joint state of all agents, for jams that planning one by one cannot clear: lazy
// constraints (Okumura, 2023) over priority inheritance (Okumura, Machida, Defago and Tamura,
// 2022). Its paths are long, but where there are no calls it finds some whenever any exist.
#pragma once

#include <span>
#include <vector>

#include "base/budget.hpp"
#include "motion/traffic/traffic_floor.hpp"

namespace gridtour::traffic {

struct JointOutcome {
  std::vector<TimedPath> paths{};  ///< Empty if none were found.
  bool is_exhausted = false;       ///< Every joint state that can be reached was tried.
};

JointOutcome search_jointly(const TrafficFloor& floor, std::span<const Errand> errands,
                            const Budget& budget);

}  // namespace gridtour::traffic
