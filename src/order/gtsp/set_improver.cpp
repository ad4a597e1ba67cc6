#include "order/gtsp/set_improver.hpp"

#include <algorithm>
#include <utility>

namespace gridtour::gtsp {

SetImprover::SetImprover(const SetProblem& problem)
    : problem_(problem),
      costs_(problem.costs()),
      size_(problem.sets()),
      positions_(size_),
      is_awake_(size_),
      is_open_(size_) {}

SetTour SetImprover::improved(std::vector<int> places, std::span<const int> changed) {
  places_ = std::move(places);
  for (int position = 0; position < size_; ++position) put(position, places_[position]);
  for (const int set : changed) wake(positions_[set]);
  choose_places();
  while (!awake_.empty()) {
    descend();
    choose_places();
  }
  stirred_.clear();
  Cost cost = 0;
  for (int position = 0; position < size_; ++position)
    cost += costs_(at(position), at(position + 1));
  return {std::move(places_), cost};
}

void SetImprover::put(int position, int place) {
  places_[position] = place;
  positions_[problem_.set_of(place)] = position;
}

void SetImprover::wake(int position) {
  const int set = problem_.set_of(at(position));
  if (is_awake_[set]) return;
  is_awake_[set] = true;
  awake_.push_back(set);
  stirred_.push_back(set);
}

void SetImprover::descend() {
  stirred_.clear();
  while (!awake_.empty()) {
    const int set = awake_.back();
    awake_.pop_back();
    is_awake_[set] = false;
    if (!two_opt(positions_[set])) relocate(positions_[set]);
  }
}

bool SetImprover::two_opt(int position) {
  const int a = at(position);
  for (const int side : {1, -1}) {
    const int b = at(position + side);
    for (const int near : problem_.near(a)) {
      if (costs_(a, near) >= costs_(a, b)) break;
      const int other = positions_[problem_.set_of(near)];
      const int c = at(other);
      const int d = at(other + side);
      if (c == b || d == a || costs_(a, c) + costs_(b, d) >= costs_(a, b) + costs_(c, d)) continue;
      for (const int end : {position, position + side, other, other + side}) wake(end);
      side > 0 ? reverse(wrap(position + 1), other) : reverse(other, wrap(position - 1));
      return true;
    }
  }
  return false;
}

void SetImprover::reverse(int first, int last) {
  int count = wrap(last - first) + 1;
  if (2 * count > size_) {
    first = wrap(std::exchange(last, wrap(first - 1)) + 1);
    count = size_ - count;
  }
  for (; count > 1; count -= 2, first = wrap(first + 1), last = wrap(last - 1)) {
    const int moved = places_[first];
    put(first, places_[last]);
    put(last, moved);
  }
}

bool SetImprover::relocate(int position) {
  constexpr std::size_t kSetsTried = 6;
  const int own = at(position);
  const int set = problem_.set_of(own);
  Cost least = costs_(own, at(position - 1)) + costs_(own, at(position + 1)) -
               costs_(at(position - 1), at(position + 1));
  int best_place = kNone;
  int best_left = 0;
  for (int place = problem_.first(set); place < problem_.end(set); ++place) {
    const Cost* row = costs_.row(place);
    const std::span<const int> near = problem_.near(place);
    for (const int other : near.first(std::min(near.size(), kSetsTried))) {
      const int beside = positions_[problem_.set_of(other)];
      const int a = places_[beside];
      for (const int side : {1, -1}) {
        const int b = at(beside + side);
        const Cost added = row[a] + row[b] - costs_(a, b);
        if (added >= least || b == own) continue;
        least = added;
        best_place = place;
        best_left = side > 0 ? beside : wrap(beside - 1);
      }
    }
  }
  if (best_place == kNone) return false;
  for (const int end : {position - 1, position, position + 1, best_left, best_left + 1}) wake(end);
  const int step = 2 * wrap(best_left - position) < size_ ? 1 : -1;
  for (const int goal = step > 0 ? best_left : wrap(best_left + 1); position != goal;
       position = wrap(position + step)) {
    put(position, at(position + step));
  }
  put(position, best_place);
  return true;
}

void SetImprover::choose_places() {
  constexpr int kReach = 2;
  if (stirred_.empty()) return;
  for (const int set : stirred_) {
    for (int k = -kReach; k <= kReach; ++k) is_open_[wrap(positions_[set] + k)] = true;
  }
  // A place must stay, for the stretches to begin at. It is not always the same.
  int left =
      static_cast<int>(std::find(is_open_.begin(), is_open_.end(), false) - is_open_.begin());
  if (left == size_) left = positions_[stirred_.back()];
  is_open_[left] = false;
  for (int done = 0; done < size_;) {
    int count = 0;
    for (; is_open_[wrap(wrap(left + count) + 1)]; ++count)
      is_open_[wrap(left + count + 1)] = false;
    if (count > 0) choose_between(left, count);
    left = wrap(left + count + 1);
    done += count + 1;
  }
}

void SetImprover::choose_between(int left, int count) {
  labels_.assign(1, {0, at(left), kNone});
  Cost present = 0;
  int layer = 0;
  for (int k = 1; k <= count + 1; ++k) {
    const int own = at(left + k);
    present += costs_(at(left + k - 1), own);
    const int next = static_cast<int>(labels_.size());
    const int set = problem_.set_of(own);
    const int end = k > count ? own + 1 : problem_.end(set);
    for (int place = k > count ? own : problem_.first(set); place < end; ++place) {
      Label best{kUnreachable, place, kNone};
      for (int from = layer; from < next; ++from) {
        const Cost cost = labels_[from].cost + costs_(place, labels_[from].place);
        if (cost < best.cost) best = {cost, place, from};
      }
      labels_.push_back(best);
    }
    layer = next;
  }
  if (labels_.back().cost >= present) return;
  for (int k = count, label = labels_.back().previous; k > 0;
       --k, label = labels_[label].previous) {
    if (at(left + k) == labels_[label].place) continue;
    put(wrap(left + k), labels_[label].place);
    wake(left + k);
  }
}

}  // namespace gridtour::gtsp
