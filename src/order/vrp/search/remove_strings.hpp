// The ruin step of Christiaens and Vanden Berghe (2020): strings of consecutive tasks are taken out
// of a few trips that pass near one task.
#pragma once

#include <algorithm>

#include "order/vrp/search/search_state.hpp"

namespace gridtour::vrp {

template <Distances D, RouteModel M>
class RemoveStrings {
 public:
  explicit RemoveStrings(SearchState<D, M>& state) : state_(state), routes_(state.routes) {
    const int trips = std::max(1, routes_.trips_at_first());
    longest_string_ = std::min(kLongestString, 1.0 * routes_.tasks() / trips);
    most_strings_ = 4 * kMeanRemoved / (1 + longest_string_) - 1;
  }

  void operator()(int seed) {
    int strings = 1 + static_cast<int>(state_.random.fraction() * most_strings_);
    int place = state_.place_of(seed);
    if (routes_.stop(seed).trip != kNoTrip) cut_around(seed);
    for (int hop = 0; hop < kListsSearched && strings > 1; ++hop) {
      const std::span<const NearTask> near = state_.near[place];
      if (near.empty()) return;
      for (const NearTask& other : near) {
        if (!may_cut(other.task)) continue;
        cut_around(other.task);
        if (--strings == 1) return;
      }
      place = state_.place_of(
          near[near.size() - 1 - state_.random.below((std::ssize(near) + 1) / 2)].task);
    }
  }

 private:
  static constexpr double kMeanRemoved = 10;
  static constexpr double kLongestString = 10;
  /// A split string keeps some tasks in its middle.
  static constexpr double kSplitChance = 0.5;
  static constexpr int kMostKept = 10;
  /// Strings are sought in the seed's list of near tasks, and then in that of a far one of those.
  static constexpr int kListsSearched = 2;
  static constexpr int kShortTrip = 30;

  /// A short trip loses one string at most.
  [[nodiscard]] bool may_cut(int task) const {
    const LinkedStop& stop = routes_.stop(task);
    if (stop.trip == kNoTrip) return false;
    if (std::ranges::find(state_.touched, stop.trip) == state_.touched.end()) return true;
    return routes_.trip(stop.trip).size > kShortTrip &&
           std::ranges::none_of(state_.gaps,
                                [&](int gap) { return gap == task || gap == stop.previous; });
  }

  void cut_around(int task) {
    const int trip = routes_.stop(task).trip;
    const int size = routes_.trip(trip).size;
    const double most = std::min<double>(size, longest_string_);
    const int length = std::min(size, 1 + static_cast<int>(state_.random.fraction() * most));
    int kept = 0;
    if (length > 1 && length < size && state_.chance(kSplitChance)) {
      kept = 1 + state_.random.below(std::min(size - length, kMostKept));
    }
    state_.touch(trip);
    int left = window_around(task, length + kept);
    const int first_part = kept == 0 ? length : 1 + state_.random.below(length - 1);
    cut(left, first_part);
    if (kept == 0) return;
    for (; kept > 0; --kept) left = routes_.stop(left).next;
    cut(left, length - first_part);
  }

  /// The stop before a random run of this many tasks that includes `task`.
  int window_around(int task, int width) {
    int ahead = state_.random.below(width);
    int behind = width - 1 - ahead;
    for (int at = routes_.stop(task).next; ahead > 0 && routes_.is_task(at); --ahead) {
      at = routes_.stop(at).next;
    }
    int left = routes_.stop(task).previous;
    for (behind += ahead; behind > 0 && routes_.is_task(left); --behind) {
      left = routes_.stop(left).previous;
    }
    return left;
  }

  void cut(int left, int count) {
    routes_.remove(left, count, state_.removed);
    state_.gaps.push_back(left);
  }

  SearchState<D, M>& state_;
  Routes<D, M>& routes_;
  double longest_string_;
  double most_strings_;
};

}  // namespace gridtour::vrp
