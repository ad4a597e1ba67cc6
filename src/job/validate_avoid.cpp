#include "job/validate_avoid.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>

#include <string>
#include <string_view>

#include "job/times.hpp"
#include "job/validate_rules.hpp"

namespace gridtour {
namespace {

std::string not_with_avoid(std::string_view what, std::string_view why) {
  return fmt::format("`avoid` cannot be combined with {}: {}", what, why);
}

void require_steps_of_one_tick(const Job& job) {
  constexpr std::string_view kWhy = "every step must take one tick";
  if (!job.map) throw InputError("`avoid` needs a map");
  const MapData& map = job.map->data();
  if (job.moves.value_or(map.default_moves) != Moves::four) {
    throw InputError(fmt::format("`avoid` needs `moves=four`{}",
                                 job.moves ? "" : ", which is not this map's default"));
  }
  if (!map.costs.empty()) throw InputError(not_with_avoid("terrain", kWhy));
  if (job.speed_mask) throw InputError(not_with_avoid("`speed_mask`", kWhy));
  if (job.inflation > 0) throw InputError(not_with_avoid("`inflation`", kWhy));
  if (!map.links.empty() || !job.links.empty()) throw InputError(not_with_avoid("links", kWhy));
}

void require_no_limit_on_waiting(const Job& job) {
  constexpr std::string_view kWhy = "waiting for others could break it";
  const JobTimes times(job);
  for (const Agent& agent : job.agents) {
    if (range_of(job, agent) < kNever) throw InputError(not_with_avoid("`range`", kWhy));
    if (times.shift(agent).to < kNever)
      throw InputError(not_with_avoid("the end of a `shift`", kWhy));
  }
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    const TargetRules& rules = *job.targets[target].rules;
    if (rules.latest || (rules.to && rules.to->latest))
      refuse_target(job, target, not_with_avoid(R"("latest")", kWhy));
    if (rules.due) refuse_target(job, target, not_with_avoid(R"("due")", kWhy));
  }
}

void require_every_start(const Job& job) {
  if (job.start || !job.depots.empty()) return;
  for (std::size_t agent = 0; agent < job.agents.size(); ++agent) {
    if (job.agents[agent].start) continue;
    throw InputError(
        fmt::format("`avoid` needs a `start` for every agent, and agent {} has none", agent));
  }
}

}  // namespace

void validate_avoid(const Job& job) {
  if (!job.avoid) return;
  require_steps_of_one_tick(job);
  require_no_limit_on_waiting(job);
  require_every_start(job);
}

void require_path_suits_avoid(const Job& job, PathDetail path) {
  if (!job.avoid || path == PathDetail::cells) return;
  const char* given = path == PathDetail::none      ? "`path=none`"
                      : path == PathDetail::corners ? "`path=corners`"
                                                    : "`path=smooth`";
  throw InputError(not_with_avoid(given, "the path has a cell for each tick"));
}

}  // namespace gridtour
