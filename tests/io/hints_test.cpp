#include <array>

#include "base/text.hpp"
#include "io/fixtures.hpp"

namespace gridtour::io {
namespace {

using Hints = FileTest;

TEST_F(Hints, OnlyANearNameIsOffered) {
  constexpr auto kBins = std::to_array<std::string_view>({"A01", "A10", "B-02", "PACK"});
  EXPECT_EQ(nearest_name("b2", kBins), "B-02");
  EXPECT_EQ(nearest_name("PAKC", kBins), "PACK");
  EXPECT_EQ(nearest_name("Packing table", kBins), "PACK");
  EXPECT_EQ(nearest_name("Z9", kBins), "");
  EXPECT_EQ(nearest_name("Ghost", kBins), "");
  EXPECT_EQ(nearest_name(" ", kBins), "");
}

TEST_F(Hints, AMistypedKeyGetsTheOneThatWasMeant) {
  for (const auto& [typed, meant] :
       {std::pair("time", "time_limit"), std::pair("group", "group_by"), std::pair("sped", "speed"),
        std::pair("cellSize", "cell_size"), std::pair("num_agents", "agents"),
        std::pair("edn", "end")}) {
    const std::string key = typed;
    EXPECT_TRUE(refuses("j.json", "{\"" + key + "\": 1}",
                        "unknown key \"" + key + "\"; the nearest known one is \"" + meant + "\""));
  }
  EXPECT_TRUE(refuses("j.json", R"({"targets": [{"weight": 1}]})",
                      "targets[0]: unknown key \"weight\"; the keys are: at, any_of"));
}

}  // namespace
}  // namespace gridtour::io
