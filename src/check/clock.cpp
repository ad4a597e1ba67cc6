#include "check/clock.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/fault.hpp"

namespace gridtour::checking {

std::string lateness(const Job& job, Moment time, double limit) {
  return fmt::format("at {}, {:.6g} s after", time_text(time.seconds, job.clock_times),
                     time.seconds - limit);
}

RouteClock::RouteClock(const Job& job, const JobTimes& times, int agent, const Route& route)
    : job_(job), times_(times), seconds_(times.shift(job.agents[agent]).from) {
  for (const Stop& stop : route.stops) {
    if (stop.kind == StopKind::depot) releases_.push_back(0);
    if (stop.kind != StopKind::target || stop.target < 0 || stop.target >= std::ssize(job.targets))
      continue;
    const double release = times.trip_window(*job.targets[stop.target].rules).from;
    releases_.back() = std::max(releases_.back(), release);
  }
}

Moment RouteClock::now() const {
  // The last term is for the rounding of sums on a clock that reads billions.
  constexpr double kSumSlack = 1e-13;
  return {seconds_, kRelativeSlack * cost_ / times_.speed() + kLeastSlack + kSumSlack * seconds_};
}

Moment RouteClock::walk_to(double cost) {
  seconds_ += (cost - cost_) / times_.speed();
  cost_ = cost;
  return now();
}

template <class Stay>
void RouteClock::serve(const Stay& stay) {
  seconds_ = std::max(seconds_, times_.window(stay).from) + times_.service(stay);
}

Moment RouteClock::stay_at(const Stop& stop) {
  switch (stop.kind) {
    case StopKind::target:
      serve(*job_.targets[stop.target].rules);
      break;
    case StopKind::delivery:
      serve(job_.targets[stop.target].rules->to.value());
      break;
    case StopKind::depot:
      seconds_ = std::max(seconds_ + job_.depot_time.value_or(0), releases_[++trip_]);
      break;
    case StopKind::start:
      seconds_ = std::max(seconds_, releases_[trip_]);
      break;
    case StopKind::end:
      break;
  }
  return now();
}

}  // namespace gridtour::checking
