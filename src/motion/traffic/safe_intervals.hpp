// The soonest way to do an errand among agents whose paths are fixed: A* over cells, their safe
// intervals (Phillips and Likhachev, 2011) and the calls that are done.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "motion/traffic/reservations.hpp"

namespace gridtour::traffic {

class SafeIntervalSearch {
 public:
  SafeIntervalSearch(const TrafficFloor& floor, Random& random) : floor_(floor), random_(random) {}

  /// Absent if there is none of at most `most_ticks`, or if it proves very hard to find.
  std::optional<TimedPath> find(const Errand& errand, const Reservations& reserved, int most_ticks);
  /// The states that all searches have taken up.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  struct State {
    int cell = 0;
    int interval = 0;  ///< The number of the cell's stays that are before it.
    int call = 0;      ///< The next.
    int tick = 0;
    int parent = kNone;
    int began = kNone;  ///< Set if it ends a call.
  };
  /// What is left when a call is next.
  struct Outlook {
    const std::uint16_t* distances = nullptr;  ///< To its cell.
    int rest = 0;                              ///< From arriving there.
    int soonest = 0;                           ///< Of the errand's end, whatever the arrival.
  };
  struct Slot {
    std::uint64_t key = 0;
    int tick = 0;
    int search = 0;
  };

  void look_ahead();
  [[nodiscard]] int last_safe_tick(const State& state) const;
  void make_call(int index, int last_safe);
  void step_on(int index, int last_safe);
  void offer(const State& state);
  Slot& slot_of(const State& state);
  void grow();
  [[nodiscard]] TimedPath path_to(int index) const;

  const TrafficFloor& floor_;
  Random& random_;
  const Errand* errand_ = nullptr;
  const Reservations* reserved_ = nullptr;
  int most_ticks_ = 0;
  std::vector<Outlook> outlooks_;
  std::vector<State> states_;
  std::vector<std::pair<std::uint64_t, int>> queue_;
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  int search_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace gridtour::traffic
