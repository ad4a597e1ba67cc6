#include "job/clearance.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace gridtour {

// Only "within the radius or not" is asked, so the nearest wall of each column simply covers an
// interval of the row.
void grow_walls(MapData& map, double radius) {
  constexpr int kNoWall = std::numeric_limits<int>::max() / 2;
  const auto width = static_cast<std::size_t>(map.width);
  std::vector<int> rows_away(map.ground.size());
  for (std::size_t cell = 0; cell < rows_away.size(); ++cell) {
    const int above = cell < width ? kNoWall : rows_away[cell - width] + 1;
    rows_away[cell] = map.ground[cell] == Ground::floor ? above : 0;
  }
  for (std::size_t cell = rows_away.size() - width; cell-- > 0;) {
    rows_away[cell] = std::min(rows_away[cell], rows_away[cell + width] + 1);
  }

  std::vector<int> reaches;  // How many columns to each side a wall so many rows away covers.
  for (int rows = 0; rows < map.height && rows <= radius; ++rows) {
    const double columns = std::sqrt(radius * radius - static_cast<double>(rows) * rows);
    reaches.push_back(static_cast<int>(std::min<double>(columns, map.width)));
  }
  for (std::size_t row = 0; row < rows_away.size(); row += width) {
    for (const bool rightwards : {true, false}) {
      int reach = -1;
      for (std::size_t k = 0; k < width; ++k, --reach) {
        const std::size_t cell = row + (rightwards ? k : width - 1 - k);
        const auto rows = static_cast<std::size_t>(rows_away[cell]);
        if (rows < reaches.size()) reach = std::max(reach, reaches[rows]);
        if (reach >= 0 && map.ground[cell] == Ground::floor) map.ground[cell] = Ground::wall;
      }
    }
  }
}

}  // namespace gridtour
