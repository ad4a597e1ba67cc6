// Shortest paths on a grid from one or many sources, in time linear in the cells that are reached.
//
// Where all steps cost the same, this is breadth-first search. Otherwise it is Dial's algorithm
// (1969), with buckets no wider than the cheapest step, so that every cost in the current bucket is
// final. Terrain whose steps differ too much for a ring of buckets uses a heap, and so do links.
// One far goal is sought by A*, on the same arrays.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/heap.hpp"
#include "travel/grid/grid.hpp"
#include "travel/grid/radix_queue.hpp"

namespace gridtour {

class Flood {
 public:
  struct Source {
    int spot = 0;
    Cost cost = 0;
    int label = 0;
  };

  static std::shared_ptr<Flood> on(const Grid& grid) { return grid.searches().floods.lend(grid); }
  explicit Flood(const Grid& grid);

  /// Calls `visit(spot, cost)` for each spot until it returns false. Costs are final, and come in
  /// order to within `disorder()`.
  template <class Visit>
  void from(int spot, Visit&& visit) {
    const Source source{spot};
    run<false>({&source, 1}, visit);
  }

  /// A* (Hart, Nilsson and Raphael, 1968): visits little but a shortest way to the goal, which must
  /// be in the source's region. It gives up, with false, on a detour so long that `from` is
  /// quicker.
  bool aim(Cell source, Cell goal);

  /// Gives every spot the label of its nearest source, the smallest where they tie.
  void label_from(std::vector<Source> sources);

  /// Final for visited spots; too high, or kUnreachable, for the rest.
  [[nodiscard]] Cost cost(int spot) const { return costs_[spot]; }
  [[nodiscard]] int label(int spot) const { return labels_[spot]; }
  [[nodiscard]] const int* all_labels() const { return labels_.data(); }
  /// Whether an open step from a visited spot leads back along a shortest way.
  [[nodiscard]] bool leads_back(int spot, int direction) const {
    return cost(spot + grid_.offset(direction)) + grid_.step_cost(spot, direction) == cost(spot);
  }
  /// For a visited spot from which no step leads back: the other end of the link that led to it.
  [[nodiscard]] int linked_from(int spot) const { return linked_from_.at(spot); }
  [[nodiscard]] Cost disorder() const { return Cost{1} << shift_; }

 private:
  /// An entry is stale once its spot's cost has changed, which the low bits are enough to tell.
  struct Entry {
    int spot;
    std::uint32_t low_cost;
  };
  struct Bucket {
    std::vector<Entry> entries;
    std::size_t size = 0;

    Entry* end() { return entries.data() + size; }
    void make_room(std::size_t more) {
      if (size + more > entries.size()) grow(more);
    }
    void grow(std::size_t more);
  };
  struct Lead {
    Cost key;  // The least that a way through this cell can cost.
    Cell cell;
    int heading;
  };
  struct Farther {
    bool operator()(const Source& a, const Source& b) const { return a.cost > b.cost; }
  };

  void clear();
  /// Empties a bucket, and notes its spots for `clear` until they are too many to be worth it.
  void retire(Bucket& bucket) {
    const std::size_t count = std::exchange(bucket.size, 0);
    is_widespread_ = is_widespread_ || visited_.size + count > most_noted_;
    if (is_widespread_) return;
    visited_.make_room(count);
    std::copy_n(bucket.entries.data(), count, visited_.end());
    visited_.size += count;
  }
  void push(const Source& way) {
    Bucket& bucket = bucket_of(way.cost);
    bucket.make_room(1);
    bucket.entries[bucket.size++] = {way.spot, static_cast<std::uint32_t>(way.cost)};
  }
  Bucket& bucket_of(Cost cost) { return buckets_[(cost >> shift_) & (buckets_.size() - 1)]; }

  template <bool kLabels, class Visit>
  void run(std::span<const Source> sources, Visit& visit) {
    clear();
    is_unfinished_ = true;
    if (buckets_.empty()) {
      run_on_heap<kLabels>(sources, visit);
    } else if (grid_.has_terrain()) {
      run_on_buckets<kLabels, true>(sources, visit);
    } else if (grid_.open_ground().moves == Moves::eight) {
      run_on_buckets<kLabels, false>(sources, visit);
    } else if (grid_.directions() == 4) {
      run_on_queue<kLabels, 4>(sources, visit);
    } else {
      run_on_queue<kLabels, 8>(sources, visit);
    }
    is_unfinished_ = false;
  }

  /// Whether the spot's cost went down.
  template <bool kLabels>
  bool improve(const Source& way) {
    Cost& known = costs_[way.spot];
    if (way.cost > known) return false;
    if constexpr (kLabels) {
      int& label = labels_[way.spot];
      label = way.cost < known ? way.label : std::min(label, way.label);
    }
    return std::exchange(known, way.cost) > way.cost;
  }

  template <bool kLabels, class Keep>
  void expand(int spot, Cost cost, Keep&& keep) {
    for (unsigned exits = grid_.exits(spot); exits != 0; exits &= exits - 1) {
      const int direction = std::countr_zero(exits);
      const Source way{spot + grid_.offset(direction), cost + grid_.step_cost(spot, direction),
                       kLabels ? label(spot) : 0};
      if (improve<kLabels>(way)) keep(way);
    }
  }

  /// Where all steps cost the same, spots leave the queue in order, and the first way to each is
  /// the best. The queue is the list of visited spots.
  template <bool kLabels, int kDirections, class Visit>
  void run_on_queue(std::span<const Source> sources, Visit& visit) {
    std::array<int, kDirections> offsets{};
    for (int k = 0; k < kDirections; ++k) offsets[k] = grid_.offset(k);
    constexpr int kAhead = 16;
    const Cost step = grid_.dearest_step();
    const std::uint8_t* const exits = grid_.all_exits();
    Cost* const costs = costs_.data();
    int* const labels = labels_.data();

    auto source = sources.begin();
    Entry* head = visited_.entries.data();
    Entry* end = head;
    Entry* full = head + visited_.entries.size();
    while (head != end || source != sources.end()) {
      if (full - end < kDirections) {
        head = make_room_in_queue(head, end);
        end = visited_.end();
        full = visited_.entries.data() + visited_.entries.size();
      }
      // A source joins the queue when its turn would have come, had a step led to it.
      if (source != sources.end() &&
          (head == end || comes_before<kLabels>(*source, head->spot, step))) {
        if (improve<kLabels>(*source)) *end++ = {source->spot, 0};
        ++source;
        continue;
      }
      // Many sources' fronts do not fit the processor's cache, so rows are fetched ahead of need.
      if (kLabels && end - head > kAhead) {
        for (const int k : {1, kDirections - 1}) {
          __builtin_prefetch(costs + head[kAhead].spot + offsets[k]);
          __builtin_prefetch(labels + head[kAhead].spot + offsets[k]);
        }
      }
      const int spot = head++->spot;
      const Cost here = costs[spot];
      if (!visit(spot, here)) break;
      const unsigned open = exits[spot];
      for (int k = 0; k < kDirections; ++k) {
        const int next = spot + offsets[k];
        if ((open >> k & 1) == 0 || costs[next] != kUnreachable) continue;
        costs[next] = here + step;
        if constexpr (kLabels) labels[next] = labels[spot];
        end++->spot = next;
      }
    }
    visited_.size = end - visited_.entries.data();
  }

  template <bool kLabels>
  [[nodiscard]] bool comes_before(const Source& source, int spot, Cost step) const {
    return !kLabels ||
           std::pair(source.cost, source.label) < std::pair(cost(spot) + step, label(spot));
  }
  /// Grows the queue, or drops the spots before its head. Returns the head's new place.
  Entry* make_room_in_queue(Entry* head, Entry* end);

  /// Room is made for every step that an entry might take, so a large bucket goes in slices.
  template <bool kLabels, class Visit>
  bool settle_plain(const Bucket& bucket, Cost level, Visit& visit) {
    constexpr std::size_t kSlice = 256;
    for (std::size_t first = 0; first < bucket.size; first += kSlice) {
      const std::span slice(&bucket.entries[first], std::min(kSlice, bucket.size - first));
      if (!settle_slice<kLabels>(slice, level, visit)) return false;
    }
    return true;
  }

  /// For plain floor under `eight`, where steps lead only to the next two buckets. False if `visit`
  /// ended the search. Everything is held in locals, which stores cannot alias.
  template <bool kLabels, class Visit>
  bool settle_slice(std::span<const Entry> slice, Cost level, Visit& visit) {
    constexpr int kDirections = 8;
    const int shift = shift_;
    Bucket& near = bucket_of((level + 1) << shift);
    Bucket& far = bucket_of((level + 2) << shift);
    near.make_room(slice.size() * kDirections);
    far.make_room(slice.size() * kDirections);
    std::array ends{near.end(), far.end()};
    std::array<int, kDirections> offsets{};
    for (int k = 0; k < kDirections; ++k) offsets[k] = grid_.offset(k);
    const std::array steps{grid_.open_ground().straight, grid_.open_ground().diagonal};
    const std::uint8_t* const exits = grid_.all_exits();
    Cost* const costs = costs_.data();
    int* const labels = labels_.data();

    bool goes_on = true;
    for (const Entry entry : slice) {
      const Cost here = costs[entry.spot];
      if (static_cast<std::uint32_t>(here) != entry.low_cost) continue;
      if (goes_on = visit(entry.spot, here); !goes_on) break;
      const unsigned open = exits[entry.spot];
      const int own = kLabels ? labels[entry.spot] : 0;
      for (int kind = 0; kind < 2; ++kind) {
        const Cost reached = here + steps[kind];
        Entry*& kept = ends[(reached >> shift) - level - 1];
        Entry* end = kept;
        for (int k = kind; k < kDirections; k += 2) {
          // A barred step is turned into one that stays in place, and so improves nothing.
          const int next = entry.spot + (offsets[k] & -static_cast<int>(open >> k & 1));
          const Cost known = costs[next];
          costs[next] = std::min(known, reached);
          if constexpr (kLabels) {
            const int other = labels[next];
            const int takes = static_cast<int>(reached - static_cast<Cost>(own < other) < known);
            labels[next] = other ^ ((other ^ own) & -takes);
          }
          *end = {next, static_cast<std::uint32_t>(reached)};
          end += static_cast<int>(reached < known);
        }
        kept = end;
      }
    }
    near.size = ends[0] - near.entries.data();
    far.size = ends[1] - far.entries.data();
    return goes_on;
  }

  template <bool kLabels, class Visit>
  bool settle_terrain(const Bucket& bucket, Visit& visit) {
    for (const Entry entry : std::span(bucket.entries.data(), bucket.size)) {
      const Cost here = cost(entry.spot);
      if (static_cast<std::uint32_t>(here) != entry.low_cost) continue;
      if (!visit(entry.spot, here)) return false;
      expand<kLabels>(entry.spot, here, [&](const Source& way) { push(way); });
    }
    return true;
  }

  template <bool kLabels, bool kTerrain, class Visit>
  void run_on_buckets(std::span<const Source> sources, Visit& visit) {
    auto source = sources.begin();
    std::size_t idle = buckets_.size();
    for (Cost level = 0; idle < buckets_.size() || source != sources.end(); ++level) {
      if (idle >= buckets_.size()) level = source->cost >> shift_;
      for (; source != sources.end() && source->cost >> shift_ == level; ++source) {
        if (improve<kLabels>(*source)) push(*source);
      }
      Bucket& bucket = bucket_of(level << shift_);
      idle = bucket.size == 0 ? idle + 1 : 0;
      if (idle > 0) continue;
      if constexpr (kTerrain) {
        if (!settle_terrain<kLabels>(bucket, visit)) return;
      } else {
        if (!settle_plain<kLabels>(bucket, level, visit)) return;
      }
      retire(bucket);
    }
  }

  template <bool kLabels, class Visit>
  void run_on_heap(std::span<const Source> sources, Visit& visit) {
    const auto queue = [&](const Source& way) { heap::push(heap_, way, Farther{}); };
    for (const Source& source : sources) {
      if (improve<kLabels>(source)) queue(source);
    }
    while (!heap_.empty()) {
      const Source here = heap::pop(heap_, Farther{});
      if (here.cost > cost(here.spot)) continue;
      visited_.make_room(1);
      visited_.entries[visited_.size++] = {here.spot, 0};
      if (!visit(here.spot, here.cost)) return;
      expand<kLabels>(here.spot, here.cost, queue);
      for (const Jump& jump : grid_.jumps_from(here.spot)) {
        const Source way{jump.to, here.cost + jump.cost, kLabels ? label(here.spot) : 0};
        const bool takes_over =
            kLabels && way.cost == cost(way.spot) && way.label < label(way.spot);
        if (!improve<kLabels>(way) && !takes_over) continue;
        queue(way);
        linked_from_[jump.to] = here.spot;
      }
    }
  }

  const Grid& grid_;
  std::vector<Cost> costs_;
  std::vector<int> labels_;
  int shift_ = 0;
  std::vector<Bucket> buckets_;  // A ring; none where the heap is used.
  std::vector<Source> heap_;
  std::unordered_map<int, int> linked_from_;
  RadixQueue<Lead> leads_;
  Bucket visited_;
  std::size_t most_noted_;
  bool is_widespread_ = false;
  bool is_unfinished_ = false;  // After an exception, not all visited spots are noted.
};

/// The first open direction from a spot, starting with `preferred`, for which `suits` holds.
template <class Suits>
int first_exit(const Grid& grid, int spot, int preferred, Suits&& suits) {
  for (int turn = 0; turn < grid.directions(); ++turn) {
    const int direction = (preferred + turn) & (grid.directions() - 1);
    if (grid.can_step(spot, direction) && suits(direction)) return direction;
  }
  return kNone;
}

}  // namespace gridtour
