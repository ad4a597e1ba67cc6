#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <limits>
#include <utility>
#include <vector>

namespace gridtour {
namespace {

/// Floor, but for a wall at the right.
MapData row_of_five() {
  MapData data{.width = 5, .height = 1, .ground = std::vector(5, Ground::floor)};
  data.ground.back() = Ground::wall;
  return data;
}

Map row_with(CellLink link) {
  MapData data = row_of_five();
  data.links = {link};
  return Map(std::move(data));
}

TEST(MapArrows, AreDroppedUnderWallsAndMustFit) {
  MapData data = row_of_five();
  data.arrows = {Arrow::none, Arrow::none, Arrow::none, Arrow::none, Arrow::up};
  EXPECT_TRUE(Map(data).data().arrows.empty());
  data.arrows.pop_back();
  EXPECT_THROW(Map{data}, InputError);
}

TEST(MapLinks, JoinFloorAtAFiniteCost) {
  EXPECT_TRUE(row_with({{1, 0}, {1, 0}}).data().links.empty());
  EXPECT_THROW(row_with({{0, 0}, {4, 0}}), InputError);
  EXPECT_THROW(row_with({{0, -1}, {1, 0}}), InputError);
  EXPECT_THROW(row_with({{0, 0}, {1, 0}, std::numeric_limits<double>::quiet_NaN()}), InputError);
  EXPECT_THROW(walkable_map({.map = row_with({{0, 0}, {3, 0}}), .clearance = 1}), InputError);
}

TEST(MapLinks, JobsWithTheSameLinksShareAMap) {
  Job job{.map = row_with({{0, 0}, {3, 0}}), .links = {{Position(1, 0), Position(3, 0), 2}}};
  const Map first = walkable_map(job);
  EXPECT_EQ(first.data().links.size(), 2U);
  EXPECT_EQ(&walkable_map(job).data(), &first.data());
  job.links[0].both = false;
  EXPECT_FALSE(walkable_map(job).data().links[1].both);
}

}  // namespace
}  // namespace gridtour
