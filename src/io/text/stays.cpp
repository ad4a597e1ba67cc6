#include "io/text/stays.hpp"

#include <algorithm>

#include "job/stops.hpp"

namespace gridtour {

Span Stays::window(const Stop& stop) const {
  const Target* target = target_at(job_, stop);
  if (target == nullptr) return {};
  if (stop.kind == StopKind::target) return times_.window(*target->rules);
  return target->rules->to ? times_.window(*target->rules->to) : Span{};
}

Span Stays::wait(const Stop& stop) const {
  const auto within = [&](double time) {
    return std::min(std::max(time, stop.seconds), stop.leaves);
  };
  if (names_a_target(stop)) return {stop.seconds, within(window(stop).from)};
  const double unloading = stop.kind == StopKind::depot ? job_.depot_time.value_or(0) : 0;
  return {within(stop.seconds + unloading), stop.leaves};
}

double Stays::seconds_waited(const Stop& stop) const {
  constexpr double kNoise = 1e-6;
  const auto [from, to] = wait(stop);
  return to - from > kNoise ? to - from : 0;
}

Span Stays::at_work(std::size_t agent, const Route& route) const {
  const double from = agent < job_.agents.size() ? times_.shift(job_.agents[agent]).from : 0;
  return {from, from + route.seconds};
}

}  // namespace gridtour
