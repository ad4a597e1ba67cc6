// What colour each cell of a job's map has.
#pragma once

#include <gridtour/job.hpp>

#include <array>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace gridtour::draw {

/// Shades are numbers: the terrain from the cheapest, which is not drawn, the masks, and the
/// obstacles. Where cells share a pixel, the highest shade shows.
class Shades {
 public:
  static constexpr int kDearest = 7;
  static constexpr int kSlow = 8;
  static constexpr int kClearance = 9;
  static constexpr int kUnknown = 10;
  static constexpr int kKeepOut = 11;
  static constexpr int kBin = 12;
  static constexpr int kPartlyWall = 13;  ///< Only of a block of cells.
  static constexpr int kWall = 14;
  static constexpr std::array<std::string_view, kWall + 1> kColours = {
      "#ffffff", "#f9f3e3", "#f3e8cb", "#ecdcb3", "#e5d09d", "#ddc388", "#d4b575", "#caa763",
      "#cfe8d5", "#f1e1e1", "#dde1e6", "#eeaaa5", "#c3d0e0", "#a4acb6", "#7d8794"};

  /// `map` is the job's, and the job must outlive this.
  Shades(const Job& job, const Map& map);

  [[nodiscard]] int at(Cell cell) const;
  /// For a legend; empty for the terrain below the dearest.
  [[nodiscard]] std::string label(int shade) const;

 private:
  [[nodiscard]] bool is_slow(Cell cell) const;

  const Job& job_;
  Map map_;
  Map walkable_;
  Map priced_;  ///< Whose costs are shown.
  double cheapest_ = std::numeric_limits<double>::infinity();
  double dearest_ = 0;
  std::vector<bool> in_bin_;
};

}  // namespace gridtour::draw
