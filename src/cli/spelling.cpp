#include "spelling.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gridtour::cli {

std::string option_for(std::string_view key) {
  using Pair = std::pair<std::string_view, std::string_view>;
  constexpr auto kIrregular = std::to_array<Pair>({
      {"map", "FILE"},
      {"depots", "--depot"},
      {"walls", "--wall"},
      {"wall_tiles", "--wall"},
      {"floor_tiles", "--floor"},
      {"tile_costs", "--tile-cost"},
      {"columns", "--column"},
      {"save", "-o"},
      {"check", "gridtour check FILE --plan PLAN.json"},
      {"read_targets(encoding)", "--targets-encoding"},
  });
  for (const auto& [name, option] : kIrregular) {
    if (name == key) return std::string(option);
  }
  std::string option = "--" + std::string(key);
  std::ranges::replace(option, '_', '-');
  return option;
}

std::string as_option(const Mention& mention) {
  std::string option = option_for(mention.name);
  if (mention.value.empty() || mention.value == "true") return option;
  return option.append(mention.value == "false" ? "=" : " ").append(mention.value);
}

}  // namespace gridtour::cli
