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

double Stays::work(const Stop& stop) const {
  double seconds = stop.kind == StopKind::depot ? job_.depot_time.value_or(0) : 0;
  if (const Target* target = target_at(job_, stop)) {
    const TargetRules& rules = *target->rules;
    const bool delivers = stop.kind == StopKind::delivery && rules.to;
    seconds = delivers ? times_.service(*rules.to) : times_.service(rules);
  }
  return ticks_ ? ticks_->seconds(ticks_->in(seconds)) : seconds;
}

Span Stays::wait(const Stop& stop) const {
  const auto within = [&](double time) {
    return std::min(std::max(time, stop.seconds), stop.leaves);
  };
  if (names_a_target(stop)) return {stop.seconds, within(window(stop).from)};
  return {within(stop.seconds + work(stop)), stop.leaves};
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
