#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "check/components.hpp"
#include "check/divided_job.hpp"
#include "check/floor.hpp"
#include "check/grid_search.hpp"

namespace gridtour {
namespace {

std::vector<Cell> floor_cells_of(const Map& map) {
  std::vector<Cell> cells;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (map.is_floor({x, y})) cells.push_back({x, y});
    }
  }
  return cells;
}

Job one_way_job(Random& random, bool snap) {
  Job job = divided_job(random, snap);
  MapData data = job.map->data();
  data.arrows.resize(data.ground.size());
  for (Arrow& arrow : data.arrows) {
    if (random.below(3) == 0) arrow = static_cast<Arrow>(random.below(5));
  }
  const std::vector<Cell> cells = floor_cells_of(*job.map);
  const auto any_cell = [&] { return cells[random.below(static_cast<int>(cells.size()))]; };
  for (int links = random.below(5); links > 0; --links) {
    data.links.push_back({any_cell(), any_cell(), 1.5 * random.below(3), random.below(2) == 0});
  }
  job.map = Map(std::move(data));
  return job;
}

/// Floyd and Warshall's, between these cells.
std::vector<std::vector<double>> all_ways(const checking::GridRules& rules,
                                          const std::vector<Cell>& cells) {
  const std::size_t count = cells.size();
  std::vector ways(count, std::vector(count, std::numeric_limits<double>::infinity()));
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < count; ++b) {
      ways[a][b] = a == b ? 0 : rules.step(cells[a], cells[b]).value_or(ways[a][b]);
      for (const CellLink& link : rules.map().data().links) {
        const bool back = link.both && link.to == cells[a] && link.from == cells[b];
        if (back || (link.from == cells[a] && link.to == cells[b]))
          ways[a][b] = std::min(ways[a][b], link.cost);
      }
    }
  }
  for (std::size_t via = 0; via < count; ++via) {
    for (auto& row : ways) {
      for (std::size_t b = 0; b < count; ++b) row[b] = std::min(row[b], row[via] + ways[via][b]);
    }
  }
  return ways;
}

TEST(CheckOneWay, SearchAndComponentsAgreeWithAllPairs) {
  Random random(1);
  checking::GridSearch search;
  for (int turn = 0; turn < 100; ++turn) {
    const checking::Floor floor(one_way_job(random, false));
    const std::vector<Cell> cells = floor_cells_of(floor.map());
    const auto ways = all_ways(floor.rules, cells);
    const checking::Components components(floor.rules);
    const auto component = [&](std::size_t k) {
      return components.of(floor.map().index_of(cells[k]));
    };
    for (std::size_t a = 0; a < cells.size(); ++a) {
      for (std::size_t b = 0; b < cells.size(); ++b) {
        const bool leads = std::isfinite(ways[a][b]);
        const double found = search.shortest(floor.rules, cells[a], cells[b]);
        ASSERT_TRUE(found == ways[a][b] || std::abs(found - ways[a][b]) < 1e-9) << turn;
        ASSERT_EQ(components.after({component(a)})[component(b)], leads) << turn;
        ASSERT_EQ(components.before({component(b)})[component(a)], leads) << turn;
        ASSERT_EQ(component(a) == component(b), leads && std::isfinite(ways[b][a])) << turn;
        ASSERT_TRUE(!leads || floor.regions.of(cells[a]) == floor.regions.of(cells[b])) << turn;
      }
    }
  }
}

TEST(CheckOneWay, AcceptsWhatSolvePlans) {
  Random random(2);
  for (int turn = 0; turn < 1500; ++turn) {
    const Job job = one_way_job(random, turn % 4 == 0);
    const Plan plan = solve(job, {.threads = 1, .path = static_cast<PathDetail>(turn % 3)});
    EXPECT_EQ(check(job, plan).fault, "") << turn << ": " << to_json(plan);
  }
}

}  // namespace
}  // namespace gridtour
