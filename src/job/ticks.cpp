#include "job/ticks.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <cmath>

#include "job/times.hpp"

namespace gridtour {

Ticks::Ticks(const Job& job)
    : seconds_((job.map ? job.map->resolution() : 1) * job.cell_size.value_or(1) /
               job.speed.value_or(1)),
      origin_(kNever) {
  const JobTimes times(job);
  for (const Agent& agent : job.agents) origin_ = std::min(origin_, times.shift(agent).from);
}

int Ticks::in(double seconds) const {
  constexpr double kRoundingNoise = 1e-7;
  const double ticks = std::max(0.0, std::ceil(seconds / seconds_ - kRoundingNoise));
  if (ticks <= limits::kTicks) return static_cast<int>(ticks);
  throw InputError(fmt::format("with `avoid`, a wait of {:.0f} ticks is past the limit of {}",
                               ticks, limits::kTicks));
}

Job in_whole_ticks(Job job) {
  const Ticks ticks(job);
  const auto round_up = [&](std::optional<double>& seconds) {
    if (seconds) seconds = ticks.seconds(ticks.in(*seconds));
  };
  round_up(job.service);
  round_up(job.depot_time);
  for (Target& target : job.targets) {
    if (!target.rules.is_set()) continue;
    TargetRules& rules = target.rules.edit();
    round_up(rules.service);
    if (rules.to) round_up(rules.to->service);
  }
  return job;
}

}  // namespace gridtour
