#pragma once

#include <gridtour/job.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <utility>

namespace gridtour::draw {

/// Tells the steps of a path that take a link from those that are walked.
class LinkSteps {
 public:
  LinkSteps(const Job& job, bool is_smooth);

  /// The link's cost in cells, if one is the cheapest way between two entries of a path.
  [[nodiscard]] std::optional<double> cost(Point from, Point to) const;

 private:
  [[nodiscard]] bool is_move(Cell move) const;
  [[nodiscard]] double straight_walk(Cell from, Cell to) const;

  std::optional<Map> map_;  ///< Only if it has links.
  Moves moves_ = Moves::four;
  bool is_smooth_;
  bool cut_corners_;
  std::map<std::pair<std::size_t, std::size_t>, double> costs_;
};

/// The job's map with all its links; nothing if there are none.
std::optional<Map> linked_map(const Job& job);

}  // namespace gridtour::draw
