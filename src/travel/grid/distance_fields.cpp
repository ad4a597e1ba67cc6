#include "travel/grid/distance_fields.hpp"

#include "problem/effort.hpp"
#include "travel/grid/flood.hpp"

namespace gridtour {

const DistanceFields* DistanceFields::of(const Grid& grid, std::size_t goals) {
  const double cells = grid.floor_cells();
  if (goals > effort::kMostGoalsForFields || cells * grid.spots() > effort::kMostFieldEntries ||
      cells * static_cast<double>(grid.dearest_step()) >= kNoWay) {
    return nullptr;
  }
  Grid::Searches& kept = grid.searches();
  std::call_once(kept.fields_made, [&] { kept.fields = std::make_shared<DistanceFields>(grid); });
  return kept.fields.get();
}

const std::vector<std::uint32_t>& DistanceFields::field_of(int goal) const {
  Field& field = fields_[goal];
  std::call_once(field.is_filled, [&] {
    field.costs.assign(grid_.spots(), kNoWay);
    Flood::on(grid_)->from(goal, [&](int spot, Cost cost) {
      field.costs[spot] = static_cast<std::uint32_t>(cost);
      return true;
    });
  });
  return field.costs;
}

Steps DistanceFields::path(int from, int to) const {
  const std::vector<std::uint32_t>& costs = field_of(to);
  Steps steps;
  for (int heading = 0; from != to; from += grid_.offset(heading)) {
    heading = first_exit(grid_, from, heading, [&](int direction) {
      return costs[from + grid_.offset(direction)] + grid_.step_cost(from, direction) ==
             costs[from];
    });
    steps.push_back(static_cast<std::uint8_t>(heading));
  }
  return steps;
}

}  // namespace gridtour
