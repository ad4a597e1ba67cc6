#include <gtest/gtest.h>

#include <cstdio>
#include <random>

#include "io/draw/backdrop.hpp"
#include "io/draw/labels.hpp"
#include "io/draw/scene.hpp"
#include "io/draw/svg.hpp"
#include "io/draw/words.hpp"
#include "io/text/wording.hpp"

namespace gridtour::draw {
namespace {

/// How often each cell is covered by a layer's rectangles.
std::vector<std::uint8_t> painted_cells(const Map& map, const Layer& layer) {
  std::vector<std::uint8_t> cells(map.data().ground.size());
  for (const std::string& outline : layer.outlines) {
    Cell pen;
    Cell move;
    Cell size;
    int length = 0;
    for (const char* rest = outline.c_str();
         std::sscanf(rest, "m%d %dh%dv%dh%*dz%n", &move.x, &move.y, &size.x, &size.y, &length) == 4;
         rest += length) {
      pen = {pen.x + move.x, pen.y + move.y};
      for (int k = 0; k < size.x * size.y; ++k) {
        ++cells.at(map.index_of({pen.x + k % size.x, pen.y + k / size.x}));
      }
    }
  }
  return cells;
}

TEST(Scene, PointsHaveYUpUnlessItCountsRows) {
  Job job{.depots = {Position(0, 0), Position(0, 1)}};
  const Scene points = lay_out(job, {}, {});
  EXPECT_GT(points.facilities.at(0).at.y, points.facilities.at(1).at.y);
  job.y_down = true;
  const Scene rows = lay_out(job, {}, {});
  EXPECT_LT(rows.facilities.at(0).at.y, rows.facilities.at(1).at.y);
}

TEST(Backdrop, CoversEachWallOnce) {
  std::mt19937 random(1);
  for (unsigned density = 1; density <= 10; ++density) {
    std::vector<std::uint8_t> walls(std::size_t{23} * 17);
    for (std::uint8_t& wall : walls) wall = random() % 10 < density ? 1 : 0;
    const Map map = Map::from_walls(23, 17, walls);
    const Backdrop backdrop = backdrop_of({.map = map});
    ASSERT_EQ(backdrop.layers.size(), 1);
    EXPECT_EQ(painted_cells(map, backdrop.layers[0]), walls);
  }
}

TEST(Backdrop, MergesABlockIntoOneRectangle) {
  const Map map = Map::from_walls(3, 3, {0, 1, 1, 0, 1, 1, 0, 0, 0});
  EXPECT_EQ(backdrop_of({.map = map}).layers.at(0).outlines.at(0), "m1 0h2v2h-2z");
}

constexpr int kHugeSide = 2100;

TEST(Backdrop, KeepsAThinWallOfAHugeMap) {
  std::vector<std::uint8_t> walls(std::size_t{kHugeSide} * kHugeSide);
  for (int y = 0; y < kHugeSide; ++y) walls[y * kHugeSide + 1001] = 1;
  const Layer layer =
      backdrop_of({.map = Map::from_walls(kHugeSide, kHugeSide, walls)}).layers.at(0);
  EXPECT_EQ(layer.outlines.at(0), "m1001 0h1v2100h-1z");
  EXPECT_TRUE(layer.needs_hairline);
}

TEST(Backdrop, DrawsAnIntricateHugeMapInBlocksThatMissNoWall) {
  std::vector<std::uint8_t> walls(std::size_t{kHugeSide} * kHugeSide);
  for (int y = 1; y < kHugeSide; y += 2) {
    for (int x = 1; x < kHugeSide; x += 2) walls[y * kHugeSide + x] = 1;
  }
  const Layer layer =
      backdrop_of({.map = Map::from_walls(kHugeSide, kHugeSide, walls)}).layers.at(0);
  EXPECT_EQ(layer.label, "partly wall");
  EXPECT_EQ(layer.outlines.at(0), "m0 0h2100v2100h-2100z");
}

TEST(Backdrop, LeavesOutTheUnknownSurroundings) {
  MapData data{.width = 40, .height = 40, .ground = std::vector(1600, Ground::unknown)};
  data.ground[20 * 40 + 10] = Ground::floor;
  const Box known = backdrop_of({.map = Map(data)}).known;
  EXPECT_EQ(known.low, (Point{6, 16}));
  EXPECT_EQ(known.high, (Point{15, 25}));
}

TEST(Scene, KeepsStopsAndCornersOfARobotPath) {
  const Map map({.width = 4,
                 .height = 2,
                 .ground = std::vector(8, Ground::floor),
                 .frame = Frame{{-1, -1}, 0.1}});
  Route route{.stops = {{.kind = StopKind::start, .step = 0}, {.step = 1}, {.step = 4}}};
  for (const Cell cell : std::vector<Cell>{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}}) {
    route.path.push_back(map.centre_of(cell));
  }
  const Track track = lay_out({.map = map}, {.routes = {route}}, {}).tracks.at(0);
  EXPECT_EQ(track.line, (std::vector<Point>{{0.5, 0.5}, {1.5, 0.5}, {3.5, 0.5}, {3.5, 1.5}}));
  EXPECT_EQ(track.marks.at(2).vertex, 3);
}

TEST(Scene, ClosesALoopOfPointsWithYUp) {
  const Route route{2e-9, {{.at = Position(0, 0)}, {.at = Position(0, 1e-9), .cost_so_far = 1e-9}}};
  EXPECT_EQ(lay_out({}, {.routes = {route}}, {}).tracks.at(0).line,
            (std::vector<Point>{{0, 1000}, {0, 0}, {0, 1000}}));
}

TEST(Labels, NeverOverlapOrLeaveThePanel) {
  std::mt19937 random(1);
  LabelSpace space({{0, 0}, {200, 200}});
  std::vector<Point> corners;
  for (int k = 0; k < 300; ++k) {
    const Point anchor{static_cast<double>(random() % 200), static_cast<double>(random() % 200)};
    const std::optional<Point> corner = space.claim(anchor, 3, {20, 10});
    if (!corner) continue;
    EXPECT_TRUE(corner->x >= 0 && corner->y >= 0 && corner->x <= 180 && corner->y <= 190);
    for (const Point other : corners) {
      EXPECT_TRUE(std::abs(other.x - corner->x) >= 20 || std::abs(other.y - corner->y) >= 10);
    }
    corners.push_back(*corner);
  }
  EXPECT_GT(corners.size(), 60);
}

TEST(Svg, KeepsTextAsText) {
  EXPECT_EQ(escaped("<b>&\x01\xEF\xBF\xBF"), "&lt;b&gt;&amp; \xEF\xBF\xBD");
  EXPECT_EQ(shortened("선반선반", 2.5), "선반…");
}

TEST(Words, RespellKeysButNotTheUsersText) {
  EXPECT_EQ(plain_message("no bin \"`snap`\"; try `snap` or `unknown=floor`"),
            "no bin \"`snap`\"; try “snap” or “unknown=floor”");
}

TEST(Words, NeverUnderstateTheGap) {
  const Plan plan{.status = Status::feasible, .cost = 100'001, .lower_bound = 100'000};
  EXPECT_EQ(headline({}, plan), "Cost 100001, at most 0.01% above the optimum");
}

}  // namespace
}  // namespace gridtour::draw
