// Between itineraries and the errands and timed paths of traffic/.
#pragma once

#include <gridtour/plan.hpp>

#include "compile/context.hpp"
#include "job/ticks.hpp"
#include "motion/traffic/traffic_floor.hpp"
#include "problem/solution.hpp"

namespace gridtour {

class Errands {
 public:
  /// It marks the floor's docks.
  Errands(const Context& context, traffic::TrafficFloor& floor);

  [[nodiscard]] int cell_of(int node) const {
    return floor_.number_of(context_.compiled().cells[node]);
  }
  [[nodiscard]] traffic::Errand of(int agent, const Itinerary& itinerary) const;
  /// Gives a route that was laid for the itinerary its timed path, and the costs and times of that.
  void retime(int agent, const traffic::Errand& errand, const traffic::TimedPath& path,
              Route& route) const;

 private:
  const Context& context_;
  const Job& job_;
  const traffic::TrafficFloor& floor_;
  JobTimes times_;
  Ticks ticks_;
  bool is_timed_;
};

}  // namespace gridtour
