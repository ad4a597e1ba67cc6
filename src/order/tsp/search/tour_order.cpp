#include "order/tsp/search/tour_order.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace gridtour {

TourOrder::TourOrder(std::vector<int> tour) : nodes_(std::move(tour)), homes_(nodes_.size()) {
  lay_anew();
}

void TourOrder::lay_anew() {
  const auto root = static_cast<int>(std::sqrt(size()));
  const int length = 2 * root;
  most_runs_ = 16 + 4 * static_cast<std::size_t>(root);
  runs_.clear();
  sequence_.clear();
  for (int begin = 0; begin < size(); begin += length) {
    const auto run = static_cast<int>(runs_.size());
    runs_.push_back({begin, std::min(size(), begin + length)});
    sequence_.push_back(run);
    for (int index = begin; index < runs_.back().end; ++index) homes_[nodes_[index]] = {index, run};
  }
  shifts_.assign(runs_.size(), {});
}

std::vector<int> TourOrder::tour() const {
  std::vector<int> result(nodes_.size());
  auto next = result.begin();
  for (const int run : sequence_) {
    const auto begin = nodes_.begin() + runs_[run].begin;
    const auto end = nodes_.begin() + runs_[run].end;
    next =
        shifts_[run].sign > 0 ? std::copy(begin, end, next) : std::reverse_copy(begin, end, next);
  }
  return result;
}

int TourOrder::first_position(int run) const {
  return shifts_[run](shifts_[run].sign > 0 ? runs_[run].begin : runs_[run].end - 1);
}

std::size_t TourOrder::split_at(int position) {
  if (position == size()) return sequence_.size();
  const auto after = std::ranges::partition_point(
      sequence_, [&](int run) { return first_position(run) <= position; });
  const auto place = static_cast<std::size_t>(after - sequence_.begin());
  const int run = *(after - 1);
  const int before = position - first_position(run);
  if (before == 0) return place - 1;

  // The shorter part becomes the new run, since its nodes must be told.
  const IndexShift shift = shifts_[run];
  Run& old = runs_[run];
  const int middle = shift.sign > 0 ? old.begin + before : old.end - before;
  const bool takes_low = middle - old.begin < old.end - middle;
  const Run part = takes_low ? Run{std::exchange(old.begin, middle), middle}
                             : Run{middle, std::exchange(old.end, middle)};
  const auto added = static_cast<int>(runs_.size());
  for (int index = part.begin; index < part.end; ++index) homes_[nodes_[index]].run = added;
  runs_.push_back(part);
  shifts_.push_back(shift);
  sequence_.insert(takes_low == (shift.sign > 0) ? after - 1 : after, added);
  return place;
}

bool TourOrder::find_cuts(const Change& change) {
  cuts_.clear();
  for (const Edge& edge : change.removed) {
    const int apart = std::abs(position(edge.a) - position(edge.b));
    if (apart != 1 && apart != size() - 1) return false;
    cuts_.push_back(TourCut(position(edge.a), position(edge.b)).position);
  }
  std::ranges::sort(cuts_);
  mates_.assign(2 * cuts_.size(), kNone);
  end_nodes_.resize(mates_.size());
  // A node between two cuts has two ends, and its two new edges may take them in either order.
  const auto free_end = [&](int node) {
    const int at = position(node);
    const auto r = static_cast<int>(std::ranges::lower_bound(cuts_, at) - cuts_.begin());
    const auto count = static_cast<int>(cuts_.size());
    const int end = 2 * r;
    if (r < count && cuts_[r] == at && mates_[end] == kNone) return end;
    return (r == 0 ? 2 * count : end) - 1;
  };
  for (const Edge& edge : change.added) {
    const int a = free_end(edge.a);
    const int b = free_end(edge.b);
    mates_[a] = b;
    mates_[b] = a;
    end_nodes_[a] = edge.a;
    end_nodes_[b] = edge.b;
  }
  return true;
}

void TourOrder::find_subtours(const Change& change, std::vector<Subtour>& subtours) {
  find_cuts(change);
  const auto count = static_cast<int>(cuts_.size());
  subtours.clear();
  for (int first = 0; first < 2 * count; first += 2) {
    if (mates_[first] == kNone) continue;
    int nodes = 0;
    for (int end = first; mates_[end] != kNone;) {
      const int entry = std::exchange(mates_[end], kNone);
      mates_[entry] = kNone;
      const int piece = entry == 0 ? count - 1 : (entry - 1) / 2;
      const bool wraps = piece == count - 1;
      nodes += (wraps ? cuts_[0] + size() : cuts_[piece + 1]) - cuts_[piece];
      end = (2 * piece + 1 + (wraps ? 0 : 2 * piece + 2)) - entry;
    }
    subtours.push_back({nodes, end_nodes_[first]});
  }
  std::ranges::sort(subtours);
}

bool TourOrder::apply(const Change& change) {
  if (!find_cuts(change)) return false;
  std::vector<IndexShift> moves(cuts_.size());
  if (!find_shifts(cuts_, mates_, moves)) return false;

  std::vector<std::size_t> places;
  places.reserve(cuts_.size());
  for (const int cut : cuts_) places.push_back(split_at(cut + 1));
  const std::vector<int> old(sequence_.data() + places.front(), sequence_.data() + places.back());
  std::size_t next = places.front();
  follow_pieces(static_cast<int>(cuts_.size()), mates_, [&](int r, bool forwards) {
    const std::size_t count = places[r + 1] - places[r];
    for (std::size_t k = 0; k < count; ++k) {
      const int run = old[places[r] - places.front() + (forwards ? k : count - 1 - k)];
      shifts_[run] = shifts_[run].then(moves[r]);
      sequence_[next++] = run;
    }
  });
  if (runs_.size() > most_runs_) {
    nodes_ = tour();
    lay_anew();
  }
  return true;
}

void TrialOrder::apply(std::span<const int> cuts, std::span<const IndexShift> shifts) {
  const std::size_t needed = now_.end + pieces() + cuts.size();
  if (pieces_.size() < needed) pieces_.resize(2 * needed);
  const auto count = static_cast<int>(cuts.size());
  Piece* out = &pieces_[now_.end];
  for (std::size_t k = now_.begin; k < now_.end; ++k) {
    const Piece piece = pieces_[k];
    const int end = k + 1 < now_.end ? pieces_[k + 1].begin : base_->size();
    for (int begin = piece.begin; begin < end;) {
      const int at = piece.shift(begin);
      int passed = 0;
      for (const int cut : cuts) passed += static_cast<int>(cut < at);
      const bool moves = passed > 0 && passed < count;
      *out++ = {begin, moves ? piece.shift.then(shifts[passed - 1]) : piece.shift};
      if (passed == (piece.shift.sign > 0 ? count : 0)) break;
      begin += piece.shift.sign > 0 ? cuts[passed] - at + 1 : at - cuts[passed - 1];
    }
  }
  now_ = {now_.end, static_cast<std::size_t>(out - pieces_.data())};
}

}  // namespace gridtour
