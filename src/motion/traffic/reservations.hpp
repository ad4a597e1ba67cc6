// Who is on each cell, and when. The gaps between a cell's stays are its safe intervals.
#pragma once

#include <span>
#include <vector>

#include "motion/traffic/traffic_floor.hpp"

namespace gridtour::traffic {

struct Stay {
  int from = 0;
  int to = 0;  ///< Included.
  int agent = 0;
  int next = kNone;  ///< The cell that the agent goes on to.
};

class Reservations {
 public:
  explicit Reservations(const TrafficFloor& floor) : floor_(floor), stays_(floor.size()) {}

  void add(int agent, const TimedPath& path);
  void remove(int agent, const TimedPath& path);

  /// In order of time. A dock has none, since they keep nobody out.
  [[nodiscard]] std::span<const Stay> blocking(int cell) const {
    return floor_.is_dock(cell) ? std::span<const Stay>() : stays_[cell];
  }
  /// Who steps the other way as an agent steps to a cell, arriving at this tick; kNone if nobody.
  [[nodiscard]] int swapper(int from, int to, int tick) const;
  /// Appends those that stand in the way of that step, or of a wait if the two cells are one.
  void list_blockers(int from, int to, int tick, std::vector<int>& agents) const;
  void list_blockers(const TimedPath& path, std::vector<int>& agents) const;
  /// Appends those that are on a cell at any time from this tick on.
  void list_later(int cell, int tick, std::vector<int>& agents) const;

 private:
  const TrafficFloor& floor_;
  std::vector<std::vector<Stay>> stays_;  // By their ends.
};

}  // namespace gridtour::traffic
