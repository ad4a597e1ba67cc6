#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <cmath>
#include <string>
#include <vector>

#include "job/times.hpp"

namespace gridtour::checking {

/// A time, which is only as exact as the costs that it is worked out from.
struct Moment {
  double seconds = 0;
  double slack = 0;

  [[nodiscard]] bool is_after(double limit) const { return seconds > limit + slack; }
  [[nodiscard]] bool agrees_with(double claim) const { return std::abs(claim - seconds) <= slack; }
};

/// "at 08:00:06, 0.4 s after". A clock time alone is too coarse to show every delay.
std::string lateness(const Job& job, Moment time, double limit);

/// Follows a route through time: walking, waiting, service and depot time.
class RouteClock {
 public:
  /// The route's stops need not be verified yet.
  RouteClock(const Job& job, const JobTimes& times, int agent, const Route& route);

  /// `cost` is the route's so far.
  Moment walk_to(double cost);
  /// Spends the time of a verified stop, and returns the departure.
  Moment stay_at(const Stop& stop);

 private:
  [[nodiscard]] Moment now() const;
  template <class Stay>
  void serve(const Stay& stay);

  const Job& job_;
  const JobTimes& times_;
  std::vector<double> releases_{0};  ///< Of each trip.
  std::size_t trip_ = 0;
  double cost_ = 0;
  double seconds_;
};

}  // namespace gridtour::checking
