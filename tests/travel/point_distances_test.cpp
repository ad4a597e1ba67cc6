#include "travel/distances/point_distances.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "base/random.hpp"

namespace gridtour {
namespace {

TEST(PointDistances, InlinedFormsAgreeWithTheRuler) {
  Random random(1);
  for (const Metric metric : {Metric::euclidean, Metric::manhattan, Metric::rounded_euclidean}) {
    for (const double side : {1e-3, 10.0, 1e6, 1e14}) {
      std::vector<double> coordinates(60);
      for (double& coordinate : coordinates) coordinate = side * (random.fraction() - 0.5);
      const PointDistances points(coordinates, 2, metric);
      for (int a = 0; a < points.size(); ++a) {
        for (int b = 0; b < points.size(); ++b) {
          ASSERT_EQ(points(a, b),
                    static_cast<Cost>(points.length(a, b) * points.units().per_length));
        }
      }
    }
  }
}

}  // namespace
}  // namespace gridtour
