// Seeded small jobs among arrows and links or on asymmetric matrices, and their best plans by
// exhaustive search.
#pragma once

#include <gridtour/job.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "one_way_maps.hpp"

namespace gridtour::oracle {

/// All of its places are in one region, and every agent gives its own start and end.
struct SmallJob {
  Job job;
  std::vector<Position> places;
  std::vector<std::vector<double>> far;  ///< Between those.

  [[nodiscard]] int number_of(const Place& place) const {
    return static_cast<int>(std::ranges::find(places, std::get<Position>(place)) - places.begin());
  }
};

inline constexpr int kPlacesOfASmallJob = 8;

inline SmallJob empty_job_on(const OneWayWorld& world, Random& random) {
  const std::vector<Cell> cells = world.pick_joined_cells(random, kPlacesOfASmallJob);
  SmallJob small{
      {.map = world.map(), .moves = world.ground.moves, .cut_corners = world.ground.cut_corners},
      {},
      world.distances_among(cells)};
  for (const Cell cell : cells) small.places.emplace_back(cell.x, cell.y);
  return small;
}

/// Its entries break the triangle inequality, and need not be whole.
inline SmallJob empty_job_on_a_matrix(Random& random) {
  const double unit = random.pick(std::array{1.0, 1.0, 0.1, 1.0 / 3});
  Matrix matrix{kPlacesOfASmallJob};
  SmallJob small;
  for (int from = 0; from < matrix.size; ++from) {
    small.places.emplace_back(from, 0);
    small.far.emplace_back();
    for (int to = 0; to < matrix.size; ++to) {
      matrix.entries.push_back(from == to ? 0 : unit * random.below(30));
      small.far.back().push_back(matrix.entries.back());
    }
  }
  small.job.matrix = std::make_shared<const Matrix>(std::move(matrix));
  return small;
}

/// A third of the jobs are plain tours. The others mix depots, choices and unlike agents.
inline void add_work(SmallJob& small, Random& random) {
  Job& job = small.job;
  const auto anywhere = [&] { return random.pick(small.places); };
  const bool is_plain = random.below(3) == 0;
  const auto maybe = [&] { return !is_plain && random.below(2) == 0; };
  const bool has_choices = maybe();
  job.targets.resize(1 + random.below(is_plain ? 6 : 5));
  for (Target& target : job.targets) {
    target.any_of = {anywhere()};
    if (has_choices && maybe()) target.any_of.push_back(anywhere());
    target.load = random.pick(std::array{0, 1, 1, 1, 2, 2});
  }
  if (maybe()) job.depots.emplace_back(anywhere());
  if (!job.depots.empty() && maybe()) job.depots.emplace_back(anywhere());
  job.agents.resize(maybe() ? 2 + random.below(2) : 1);
  for (Agent& agent : job.agents) {
    if (random.below(3) > 0) agent.start = anywhere();
    agent.end = random.pick(
        std::vector{End::anywhere(), End::anywhere(), End::start(), End::at(anywhere())});
    if (!job.depots.empty()) agent.capacity = 2 + random.below(3);
  }
  job.objective = maybe() ? Objective::longest : Objective::total;
}

/// For each set of targets, the cost of the agent's best route through just those.
inline std::vector<double> best_routes(const SmallJob& small, const Agent& agent) {
  const Job& job = small.job;
  const auto leg = [&](int from, int to) { return from < 0 || to < 0 ? 0 : small.far[from][to]; };
  const End end = agent.end.value_or(End());
  std::vector<double> best(std::size_t{1} << job.targets.size(), kNoWay);
  std::map<std::tuple<int, int, unsigned, double>, double> seen;
  const auto go = [&](const auto& self, int here, int last, unsigned served, double load,
                      double cost) -> void {
    if (cost == kNoWay) return;
    if (last < 0 && end.kind == End::Kind::start) last = here;
    double& known = seen.try_emplace({here, last, served, load}, kNoWay).first->second;
    if (cost >= known) return;
    known = cost;
    if (load == 0) best[served] = std::min(best[served], cost + leg(here, last));
    for (const Place& depot : job.depots) {
      const int next = small.number_of(depot);
      self(self, next, last, served, 0, cost + leg(here, next));
    }
    for (std::size_t k = 0; k < job.targets.size(); ++k) {
      const double carried = job.depots.empty() ? 0 : load + job.targets[k].load;
      if ((served >> k & 1U) != 0 || carried > agent.capacity.value_or(kNoWay)) continue;
      for (const Position& place : job.targets[k].any_of) {
        const int next = small.number_of(place);
        self(self, next, last, served | 1U << k, carried, cost + leg(here, next));
      }
    }
  };
  int start = job.depots.empty() ? -1 : small.number_of(job.depots.front());
  if (agent.start) start = small.number_of(*agent.start);
  go(go, start, end.kind == End::Kind::place ? small.number_of(end.place) : -1, 0, 0, 0);
  return best;
}

struct BestPlan {
  int served = -1;  ///< The most targets; -1 if an agent cannot get to its end.
  double cost = kNoWay;
};

inline BestPlan best_plan(const SmallJob& small) {
  std::vector<double> team(std::size_t{1} << small.job.targets.size(), kNoWay);
  team[0] = 0;
  for (const Agent& agent : small.job.agents) {
    const std::vector<double> own = best_routes(small, agent);
    const std::vector<double> others = std::exchange(team, std::vector(team.size(), kNoWay));
    for (unsigned a = 0; a < team.size(); ++a) {
      for (unsigned b = 0; b < team.size(); ++b) {
        if ((a & b) != 0) continue;
        team[a | b] = std::min(team[a | b], small.job.objective == Objective::total
                                                ? others[a] + own[b]
                                                : std::max(others[a], own[b]));
      }
    }
  }
  BestPlan best;
  for (unsigned set = 0; set < team.size(); ++set) {
    if (team[set] == kNoWay) continue;
    if (std::pair(-std::popcount(set), team[set]) < std::pair(-best.served, best.cost)) {
      best = {std::popcount(set), team[set]};
    }
  }
  return best;
}

}  // namespace gridtour::oracle
