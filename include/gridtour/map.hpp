#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridtour {

/// Column and row, from 0 at the top left.
struct Cell {
  int x = 0;
  int y = 0;
  bool operator==(const Cell&) const = default;
};

/// A cell in the units of positions: its column and row, or its centre in metres on a robot map.
struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

enum class Moves : std::uint8_t { four, eight, king, diagonal_only, knight };

/// What a cell is. Unknown cells are walls unless the job says otherwise.
enum class Ground : std::uint8_t { floor, wall, unknown };

/// Where a robot map lies: its lower left corner and the side of a cell, in metres. y points up.
struct Frame {
  Point origin{};
  double resolution = 1;
};

/// A Nav2 filter mask. It lies over a robot map, with a resolution and an origin of its own.
struct Mask {
  static constexpr std::int8_t kUnknown = -1;
  static constexpr std::int8_t kOccupied = 100;

  int width = 0;
  int height = 0;
  Frame frame{};
  std::vector<std::int8_t> values{};  ///< Row by row from the top: 0 to 100, or `kUnknown`.
};

/// A named place on a layout.
struct Bin {
  std::string name{};          ///< As first written.
  std::vector<Cell> cells{};   ///< The cells that bear the name.
  std::vector<Cell> stands{};  ///< The floor cells that serve it; none if it is walled in.
};

/// No step may enter or leave a cell against its arrow. `up` points to the row before.
enum class Arrow : std::uint8_t { none, right, down, left, up };

/// Stairs, a lift or a teleport: one step from a floor cell to another, whatever the arrows.
struct CellLink {
  Cell from{};
  Cell to{};
  double cost = 1;  ///< In cells; 0 or more.
  bool both = true;
};

/// What a Map is made from. Cells are listed row by row.
struct MapData {
  int width = 0;
  int height = 0;
  std::vector<Ground> ground{};
  std::vector<double> costs{};  ///< Empty: all floor costs 1. Entries under walls are ignored.
  Moves default_moves = Moves::four;
  std::optional<Frame> frame{};
  std::vector<Bin> bins{};
  std::vector<Arrow> arrows{};  ///< Empty: there are none.
  std::vector<CellLink> links{};
  std::vector<Bin> link_names{};  ///< For messages: a layout's links, and the cells that bear each.
};

class MapCache;

/// An immutable grid. Copies share the cells, and the tables that jobs prepare from them.
class Map {
 public:
  /// Throws InputError if the map is empty, too large, has a cost that is not positive, or has a
  /// link that does not join floor.
  explicit Map(MapData data);

  /// A nonzero entry is a wall.
  static Map from_walls(int width, int height, const std::vector<std::uint8_t>& walls);
  /// An infinite or NaN entry is a wall.
  static Map from_costs(int width, int height, std::vector<double> costs);
  /// Throws InputError if a map of this size would be refused; call it before taking memory.
  static void require_size(std::int64_t width, std::int64_t height);

  /// A copy in which these cells are walls, less the links that end on them. Throws InputError if
  /// one is outside the map.
  [[nodiscard]] Map with_walls(const std::vector<Cell>& cells) const;

  [[nodiscard]] const MapData& data() const { return *data_; }
  [[nodiscard]] int width() const { return data_->width; }
  [[nodiscard]] int height() const { return data_->height; }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width() && cell.y < height();
  }
  /// False off the map.
  [[nodiscard]] bool is_floor(Cell cell) const {
    return contains(cell) && data_->ground[index_of(cell)] == Ground::floor;
  }
  /// The cost of a floor cell.
  [[nodiscard]] double cost(Cell cell) const {
    return data_->costs.empty() ? 1 : data_->costs[index_of(cell)];
  }
  [[nodiscard]] Arrow arrow(Cell cell) const {
    return data_->arrows.empty() ? Arrow::none : data_->arrows[index_of(cell)];
  }
  /// The cell's place in `MapData::ground` and `MapData::costs`.
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * width() + cell.x;
  }

  /// The side of a cell in the units of positions.
  [[nodiscard]] double resolution() const { return data_->frame ? data_->frame->resolution : 1; }
  [[nodiscard]] Point centre_of(Cell cell) const;
  /// The cell that holds a position, if it is on the map.
  [[nodiscard]] std::optional<Cell> cell_at(Point point) const;

  /// Finds a bin whatever the name's letter case and outer spaces; null if there is none.
  [[nodiscard]] const Bin* find_bin(std::string_view name) const;

  /// For the library's own use.
  [[nodiscard]] MapCache& cache() const { return *cache_; }

 private:
  std::shared_ptr<const MapData> data_;
  std::shared_ptr<const std::map<std::string, std::size_t>> bin_numbers_;
  std::shared_ptr<MapCache> cache_;
};

}  // namespace gridtour
