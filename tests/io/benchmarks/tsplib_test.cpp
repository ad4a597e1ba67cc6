#include "io/fixtures.hpp"

namespace gridtour::io {
namespace {

class TsplibFiles : public FileTest {
 protected:
  static std::string points(const std::string& type, const std::string& nodes) {
    return "TYPE: TSP\nDIMENSION : 2\nEDGE_WEIGHT_TYPE:" + type + "\nNODE_COORD_SECTION\n" + nodes;
  }
  static std::string matrix(const std::string& layout, const std::string& weights) {
    return "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: " + layout +
           "\nEDGE_WEIGHT_SECTION\n" + weights + "\n";
  }
};

TEST_F(TsplibFiles, TheFirstNodeIsStartAndEnd) {
  const Job job = read("a.tsp", points("EUC_2D", "7 1.5e+01 -2\n003 4 5\nEOF\nnotes"));
  EXPECT_EQ(job.start, place_at(15, -2));
  EXPECT_EQ(job.end.kind, End::Kind::start);
  EXPECT_EQ(positions_of(job), (std::vector<Position>{{4, 5}}));
  EXPECT_EQ(job.targets[0].name, "3");
  EXPECT_TRUE(job.depots.empty());
}

TEST_F(TsplibFiles, WeightTypes) {
  for (const auto& [type, metric] :
       {std::pair("EUC_2D", Metric::rounded_euclidean),
        std::pair("MAN_2D", Metric::rounded_manhattan),
        std::pair("MAX_2D", Metric::rounded_chebyshev),
        std::pair("CEIL_2D", Metric::ceiled_euclidean), std::pair("ATT", Metric::pseudo_euclidean),
        std::pair("GEO", Metric::geographic)}) {
    EXPECT_EQ(read("a.tsp", points(type, "1 0 0\n2 1 1")).metric, metric) << type;
  }
  EXPECT_EQ(read("a.tsp", points("MAN_3D", "1 0 0 0\n2 1 2 3")).targets[0].at, Position(1, 2, {3}));
}

TEST_F(TsplibFiles, EveryMatrixLayoutGivesOneMatrix) {
  const std::vector<double> expected{0, 1, 2, 3, 1, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0};
  for (const auto& [layout, weights] : {
           std::pair("FULL_MATRIX", "99 1 2 3 1 99 4 5 2 4 99 6 3 5 6 99"),
           std::pair("UPPER_ROW", "1 2 3\n4 5\n6"),
           std::pair("LOWER_ROW", "1\n2 4\n3 5 6"),
           std::pair("UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"),
           std::pair("LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"),
           std::pair("UPPER_COL", "1 2 4 3 5 6"),
           std::pair("LOWER_COL", "1 2 3 4 5 6"),
           std::pair("UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
           std::pair("LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
       }) {
    const Job job = read("a.tsp", matrix(layout, weights) + "DISPLAY_DATA_SECTION\n1 5 5\nEOF");
    EXPECT_EQ(job.matrix->entries, expected) << layout;
    EXPECT_EQ(positions_of(job), (std::vector<Position>{{1, 0}, {2, 0}, {3, 0}}));
  }
}

TEST_F(TsplibFiles, TheDepotNeedNotBeTheFirstNode) {
  const std::string head = "TYPE: CVRP\nCAPACITY: 9\n" + matrix("UPPER_ROW", "1 2 3 4 5 6");
  const std::string demands = "DEMAND_SECTION\n4 7\n1 5\n2 6\n3 0\n";
  const Job job = read("a.vrp", head + demands + "DEPOT_SECTION\n3\n-1\n");
  EXPECT_EQ(job.depots, std::vector{place_at(2, 0)});
  EXPECT_EQ(job.start, place_at(2, 0));
  EXPECT_EQ(job.capacity, 9);
  ASSERT_EQ(job.targets.size(), 3U);
  EXPECT_EQ(job.targets[2].name, "4");
  EXPECT_EQ(job.targets[2].load, 7);
  EXPECT_TRUE(refuses("a.vrp", head, "the DEMAND_SECTION is missing"));
  EXPECT_TRUE(refuses("a.vrp", head + demands, "the depot, node 1, has a demand"));
  EXPECT_TRUE(refuses("a.vrp", head + demands + "DEPOT_SECTION 8", "the DEPOT_SECTION names"));
  EXPECT_TRUE(refuses("a.vrp", head + demands + "DEPOT_SECTION 3 2", "line 13: a second depot"));
}

TEST_F(TsplibFiles, WhatCannotBeHonouredIsRefused) {
  const std::string sound = points("EUC_2D", "1 0 0\n2 1 1\n");
  EXPECT_TRUE(refuses("a.tsp", "TYPE: HCP\n", "line 1: the TYPE \"HCP\""));
  EXPECT_TRUE(refuses("a.tsp", points("SPECIAL", ""), "line 3: the EDGE_WEIGHT_TYPE"));
  EXPECT_TRUE(refuses("a.tsp", sound + "FIXED_EDGES_SECTION\n1 2\n-1", "line 7: the section"));
  EXPECT_TRUE(refuses("a.vrp", "DISTANCE: 100\n" + sound, "line 1: DISTANCE is not supported"));
}

TEST_F(TsplibFiles, OnlyAsymmetricFilesNameNodes) {
  const Job job = read("a.tsp", matrix("FULL_MATRIX", "99 1 2 3\n7 99 4 5 2 4 99 6 3 5 6 99"));
  EXPECT_EQ(job.matrix->entries,
            (std::vector<double>{0, 1, 2, 3, 7, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0}));
  EXPECT_TRUE(job.names_nodes);
  const std::string symmetric = matrix("FULL_MATRIX", "0 1 2 3\n1 0 4 5 2 4 0 6 3 5 6 0");
  EXPECT_FALSE(read("a.tsp", symmetric).names_nodes);
  EXPECT_TRUE(read("a.atsp", "TYPE: ATSP\n" + symmetric).names_nodes);
}

TEST_F(TsplibFiles, Faults) {
  EXPECT_TRUE(
      refuses("a.tsp", points("GEO", "1 0 0\nEOF"), "line 5: the NODE_COORD_SECTION has 1"));
  EXPECT_TRUE(refuses("a.tsp", points("GEO", "1 0 0\n2 0 0\n3 0 0"), "line 7: there are more"));
  EXPECT_TRUE(refuses("a.tsp", points("GEO", "1 0\n2 0 0"), "line 5: a coordinate is missing"));
  EXPECT_TRUE(refuses("a.tsp", points("GEO", "1 0 0 0\n2 0 0"), "line 5: the node has more"));
  EXPECT_TRUE(refuses("a.tsp", points("GEO", "1 0 0\n2 nan 0"), "line 6: a coordinate is \"nan\""));
  EXPECT_TRUE(refuses("a.tsp", points("GEO", "1 0 0\n2 2e12 0"), "line 6: the coordinate"));
  EXPECT_TRUE(refuses("a.tsp", points("GEO", "1 0 0\n1 0 0"), "the NODE_COORD_SECTION has node 1"));
  EXPECT_TRUE(refuses("a.tsp", matrix("UPPER_ROW", "1 2 3 4 5 -6"), "line 5: the weight -6"));
  EXPECT_TRUE(refuses("a.tsp", matrix("UPPER_ROW", "1 2 3 4 5 EOF"), "line 5: the EDGE_WEIGHT_S"));
  EXPECT_TRUE(refuses("a.tsp", "DIMENSION: 2000000000", "line 1: the DIMENSION"));
}

}  // namespace
}  // namespace gridtour::io
