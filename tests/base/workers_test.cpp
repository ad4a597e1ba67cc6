#include "base/workers.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

namespace gridtour {
namespace {

TEST(Workers, RunEachTaskOnceInEveryRound) {
  Workers workers(4);
  for (int round = 0; round < 500; ++round) {
    std::vector<int> runs(round % 9);
    workers.for_each(round % 9, [&](int index, int /*worker*/) { ++runs[index]; });
    ASSERT_EQ(runs, std::vector<int>(round % 9, 1));
  }
}

TEST(Workers, PassOnAnExceptionAndStayUsable) {
  Workers workers(3);
  const auto fail_once = [](int index, int /*worker*/) {
    if (index == 5) throw std::length_error("five");
  };
  EXPECT_THROW(workers.for_each(9, fail_once), std::length_error);
  EXPECT_NO_THROW(workers.for_each(4, fail_once));
}

}  // namespace
}  // namespace gridtour
