#pragma once

#include <gridtour/map.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridtour::io {

/// A layout's arrows and links. Whether a `v` or a LINK cell is one, or a bin, shows only once the
/// whole layout is read.
class LayoutSigns {
 public:
  /// False if the cell is no arrow or link.
  bool add(std::string_view text, Cell cell);

  /// Takes back the cells that have proved to be bins. If there were any, it returns true, and
  /// the layout must be read again.
  bool take_back_bins();

  /// The map must have its size.
  void put_on(MapData& map, std::vector<std::string>& warnings) const;

 private:
  /// The cells that bear one link's name.
  struct Landings {
    std::string text;  ///< Of the first.
    std::vector<Cell> cells{};
    std::vector<std::pair<Cell, std::string>> costs{};
    bool is_bin = false;
    std::string name{};
  };

  bool add_arrow(std::string_view text, Cell cell);
  bool add_landing(std::string_view text, Cell cell);
  void note_near_miss(std::string_view text, Cell cell);
  static double cost_of(const Landings& link);

  std::vector<std::pair<Cell, Arrow>> arrows_;
  bool has_sure_arrow_ = false;  ///< Any but `v`.
  std::optional<Cell> v_as_bin_;
  std::map<std::string, Landings> links_;
  std::optional<std::pair<Cell, std::string>> misspelt_link_;  ///< The first.
  std::optional<std::pair<Cell, std::string>> misspelt_arrow_;
  std::optional<Cell> capital_v_;
  bool has_lettered_bins_ = false;  ///< Then a V is one of them.
};

}  // namespace gridtour::io
