#include "io/json/json_count.hpp"

#include <gtest/gtest.h>

namespace gridtour::io {
namespace {

TEST(ListLength, CountsOnlyTheItemsOfThatList) {
  EXPECT_EQ(list_length(R"({"a": [1, 2], "k": [[1, 2], {"b": 1, "c": 2}, "\",]"], "d": [1]})", "k"),
            3);
  EXPECT_EQ(list_length(R"({"a": {"k": [1, 2]}, "b": "k", "c": [1]})", "k"), 0);
  EXPECT_EQ(list_length(R"({"k": [ ]})", "k"), 0);
  EXPECT_EQ(list_length(R"({"k": [1, "\)", "k"), 2);
}

}  // namespace
}  // namespace gridtour::io
