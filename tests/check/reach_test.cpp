#include "check/reach.hpp"

#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "check/divided_job.hpp"
#include "job/map_cache.hpp"
#include "random_maps.hpp"

namespace gridtour {
namespace {

using LeftOut = std::vector<std::pair<int, Reason>>;

LeftOut left_out_of(const std::vector<checking::Unservable>& unservable) {
  LeftOut left_out;
  for (const auto& [target, reasons] : unservable) {
    for (const Reason reason : reasons) left_out.emplace_back(target, reason);
  }
  return left_out;
}

checking::Reach reach_of(const Job& job) {
  const Plan plan;
  checking::Places places = checking::find_places(job);
  const checking::AgentRegions regions = checking::settle_regions(places, plan);
  const checking::Case given{job, places, plan, regions.of_free_agents()};
  return checking::find_reach(job, places, regions, checking::rules_for(given));
}

/// Asks of each agent and each cell whether one can walk to the other. It does not snap.
class ReachOracle {
 public:
  explicit ReachOracle(const Job& job) : job_(job), world_{*job.map, *job.moves, job.cut_corners} {
    for (const Agent& agent : job.agents) {
      std::optional<Place> start = agent.start ? agent.start : job.start;
      if (!start && !job.depots.empty()) start = job.depots.front();
      const End end = agent.end.value_or(job.end);
      if (end.kind == End::Kind::place) {
        if (!start) start = end.place;
        ends_are_reached_ = ends_are_reached_ && joins(cell_at(*start), cell_at(end.place));
      }
      homes_.push_back(start ? cell_at(*start) : fullest_home());
    }
  }

  [[nodiscard]] LeftOut left_out() const {
    LeftOut left_out;
    for (int target = 0; target < std::ssize(job_.targets); ++target) {
      if (const auto reason = reason_for(job_.targets[target]))
        left_out.emplace_back(target, *reason);
    }
    return left_out;
  }

  [[nodiscard]] bool feasible() const {
    return ends_are_reached_ && (job_.allow_unserved || left_out().empty());
  }

 private:
  static Cell cell_at(const Place& place) {
    const auto& at = std::get<Position>(place);
    return {static_cast<int>(at.x), static_cast<int>(at.y)};
  }

  static std::vector<Position> positions_of(const Target& target) {
    return target.any_of.empty() ? std::vector{target.at} : target.any_of;
  }

  [[nodiscard]] bool joins(Cell a, Cell b) const {
    return std::isfinite(world_.distances_from(a)[world_.map.index_of(b)]);
  }

  [[nodiscard]] std::vector<Cell> cells_of(const Target& target) const {
    std::vector<Cell> cells;
    for (const Position& position : positions_of(target)) {
      const auto [x, y] = cell_at(position);
      if (world_.map.is_floor({x, y})) {
        cells.push_back({x, y});
      } else if (job_.beside && world_.map.contains({x, y})) {
        cells.insert(cells.end(), {{x, y - 1}, {x - 1, y}, {x + 1, y}, {x, y + 1}});
      }
    }
    std::erase_if(cells, [&](Cell cell) { return !world_.map.is_floor(cell); });
    return cells;
  }

  /// The first cell from which the most targets so far can be reached.
  [[nodiscard]] Cell fullest_home() const {
    Cell home;
    std::ptrdiff_t most = 0;
    for (auto last = job_.targets.begin(); last != job_.targets.end(); ++last) {
      for (const Cell cell : cells_of(*last)) {
        const auto held = std::count_if(job_.targets.begin(), last + 1, [&](const Target& target) {
          return std::ranges::any_of(cells_of(target),
                                     [&](Cell other) { return joins(cell, other); });
        });
        if (held > most) home = cell;
        most = std::max(most, held);
      }
    }
    return home;
  }

  [[nodiscard]] std::optional<Reason> reason_for(const Target& target) const {
    const auto is_on_map = [&](const Position& at) { return world_.map.contains(cell_at(at)); };
    if (std::ranges::none_of(positions_of(target), is_on_map)) return Reason::outside_the_map;
    if (cells_of(target).empty()) return Reason::on_a_wall;
    Reason reason = Reason::cut_off;
    for (const Cell cell : cells_of(target)) {
      const auto is_joined = [&](const Place& depot) { return joins(cell, cell_at(depot)); };
      for (std::size_t agent = 0; agent < homes_.size(); ++agent) {
        if (!joins(homes_[agent], cell)) continue;
        if (job_.depots.empty() || target.load == 0) return std::nullopt;
        if (std::ranges::none_of(job_.depots, is_joined)) continue;
        if (target.load <= job_.agents[agent].capacity.value_or(*job_.capacity))
          return std::nullopt;
        reason = Reason::too_heavy;
      }
    }
    return reason;
  }

  const Job& job_;
  oracle::World world_;
  std::vector<Cell> homes_;
  bool ends_are_reached_ = true;
};

TEST(CheckReach, IsWhatAskingEveryAgentFinds) {
  Random random(1);
  std::set<Reason> reasons;
  for (int round = 0; round < 1000; ++round) {
    const Job job = divided_job(random, false);
    const ReachOracle expected(job);
    const checking::Reach reach = reach_of(job);
    ASSERT_EQ(left_out_of(reach.unservable), expected.left_out()) << "round " << round;
    const bool feasible =
        reach.ends_are_reached && (job.allow_unserved || reach.unservable.empty());
    ASSERT_EQ(feasible, expected.feasible()) << "round " << round;
    for (const auto& entry : reach.unservable) reasons.insert(entry.reasons.front());
  }
  EXPECT_EQ(reasons.size(), 4);
}

//  0 1 2 3 4 5 6      Column 1 is nearest to the floor at 0, and within 2 of that at 3.
//  . # # . . # .
Job corridor_job(Job job) {
  job.map = Map::from_walls(7, 1, {0, 1, 1, 0, 0, 1, 0});
  job.snap = 2;
  return job;
}

/// The columns of the depots, the starts, the ends and the targets' places.
std::vector<int> snapped_columns(Job wanted) {
  const Job job = corridor_job(std::move(wanted));
  checking::Places places = checking::find_places(job);
  checking::settle_regions(places, {});
  std::vector<int> columns;
  for (const checking::Site& site : places.sites) columns.push_back(site.cell.x);
  return columns;
}

TEST(CheckReach, SnapsToFloorThatIsOfUse) {
  const Position wall(1, 0);
  const Position closet(0, 0);
  const Position hall(4, 0);
  EXPECT_EQ(snapped_columns({.start = wall, .targets = {{hall}}}), (std::vector{3, 4}));
  EXPECT_EQ(snapped_columns({.targets = {{hall}}, .depots = {wall}}), (std::vector{3, 4}));
  EXPECT_EQ(snapped_columns({.start = hall, .end = End::at(wall)}), (std::vector{4, 3}));
  EXPECT_EQ(snapped_columns({.start = hall, .depots = {wall}}), (std::vector{3, 4}));
  EXPECT_EQ(snapped_columns({.start = hall, .targets = {{wall}}}), (std::vector{4, 3}));
  EXPECT_EQ(snapped_columns({.targets = {{hall}, {hall}, {wall}}}), (std::vector{4, 4, 3}));
  EXPECT_EQ(snapped_columns({.start = closet, .targets = {{wall}}}), (std::vector{0, 0}));
}

TEST(CheckReach, KeepsTheNearestFloorWhereThatWillDoOrNoOtherWill) {
  const Position wall(1, 0);
  const Position hall(4, 0);
  const Position far(6, 0);
  EXPECT_EQ(snapped_columns({.targets = {{hall}}, .agents = {{wall}, {hall}}}),
            (std::vector{0, 4, 4}));
  EXPECT_EQ(snapped_columns({.start = hall, .targets = {{.any_of = {wall, hall}}}}),
            (std::vector{4, 0, 4}));
  EXPECT_EQ(snapped_columns({.start = far, .targets = {{wall}}}), (std::vector{6, 0}));
  const Target tied{.any_of = {far, hall}};
  EXPECT_EQ(snapped_columns({.targets = {tied, tied, {wall}}}), (std::vector{6, 4, 6, 4, 0}));
}

TEST(CheckReach, HoldsFreeAgentsToOneOfTheTiedRegions) {
  const Target either{.any_of = {{0, 0}, {3, 0}, {6, 0}}};
  const Job job = corridor_job({.targets = {either, either}, .agents = {{}, {}}});
  const auto is_valid = [&](double first, double second) {
    return check(job, {.status = Status::feasible,
                       .cost = 0,
                       .routes = {{.stops = {{.target = 0, .at = Position(first, 0)}}},
                                  {.stops = {{.target = 1, .at = Position(second, 0)}}}}})
        .valid;
  };
  for (const double first : {0, 3, 6}) {
    for (const double second : {0, 3, 6}) EXPECT_EQ(is_valid(first, second), first == second);
  }
}

// At this size, a pass over the job for each region would take many minutes.
TEST(CheckReach, TakesTheLastOfVeryManyTiedRegions) {
  constexpr int kSide = 600;
  std::vector<std::uint8_t> walls(std::size_t{kSide} * kSide, 1);
  Target anywhere;
  for (int y = 0; y < kSide; y += 2) {
    for (int x = 0; x < kSide; x += 2) {
      walls[y * kSide + x] = 0;
      anywhere.any_of.emplace_back(x, y);
    }
  }
  const Job job{.map = Map::from_walls(kSide, kSide, walls), .targets = {anywhere, anywhere}};
  const Position& last = anywhere.any_of.back();
  const Route route{.stops = {{.target = 0, .at = last}, {.target = 1, .at = last}}};
  EXPECT_EQ(check(job, {.status = Status::feasible, .cost = 0, .routes = {route}}).fault, "");
}

TEST(CheckReach, FloodsASharedMapOnce) {
  const Job job = corridor_job({.start = Position(0, 0), .targets = {{.at = {6, 0}}}});
  // A table that joins all the floor is believed only if the map is not flooded again.
  job.map->cache().get<std::vector<int>>("check regions 0 false",
                                         [] { return std::vector<int>(7); });
  EXPECT_TRUE(reach_of(job).unservable.empty());
  EXPECT_FALSE(reach_of(corridor_job(job)).unservable.empty());
}

}  // namespace
}  // namespace gridtour
