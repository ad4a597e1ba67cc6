#include "travel/grid/flood.hpp"

namespace gridtour {
namespace {

constexpr std::size_t kMapShareCleared = 8;

}  // namespace

Flood::Flood(const Grid& grid)
    : grid_(grid),
      costs_(grid.spots(), kUnreachable),
      most_noted_(costs_.size() / kMapShareCleared) {
  constexpr Cost kMostBuckets = 256;
  const auto cheapest = static_cast<std::uint64_t>(grid.open_ground().straight);
  const int shift = std::min(24, static_cast<int>(std::bit_width(cheapest)) - 1);
  const Cost needed = (grid.dearest_step() >> shift) + 2;
  if (needed >= kMostBuckets || grid.has_links()) return;
  shift_ = shift;
  buckets_.resize(std::bit_ceil(static_cast<std::size_t>(needed)));
}

void Flood::label_from(std::vector<Source> sources) {
  labels_.resize(costs_.size());
  std::ranges::sort(sources, {},
                    [](const Source& way) { return std::tie(way.cost, way.label, way.spot); });
  auto everything = [](int /*spot*/, Cost /*cost*/) { return true; };
  run<true>(sources, everything);
}

bool Flood::aim(Cell source, Cell goal) {
  clear();
  leads_.clear();
  const OpenGround at_least = grid_.open_ground();
  const Cost too_long = 2 * at_least(source, goal);
  const auto reach = [&](int spot, Cell cell, Cost cost, int heading) {
    visited_.make_room(1);
    if (costs_[spot] == kUnreachable) visited_.entries[visited_.size++].spot = spot;
    costs_[spot] = cost;
    leads_.push({cost + at_least(cell, goal), cell, heading});
  };
  reach(grid_.spot_of(source), source, 0, 0);
  for (Lead lead = leads_.pop(); lead.cell != goal; lead = leads_.pop()) {
    if (lead.key > too_long) return false;
    const int spot = grid_.spot_of(lead.cell);
    const Cost here = costs_[spot];
    if (here + at_least(lead.cell, goal) != lead.key) continue;
    // Straight on is queued last, and so tried first.
    for (int turn = grid_.directions(); turn-- > 0;) {
      const int direction = (lead.heading + turn) & (grid_.directions() - 1);
      if (!grid_.can_step(spot, direction)) continue;
      const int next = spot + grid_.offset(direction);
      const Cost cost = here + grid_.step_cost(spot, direction);
      if (cost < costs_[next]) reach(next, grid_.beyond(lead.cell, direction), cost, direction);
    }
  }
  return true;
}

void Flood::Bucket::grow(std::size_t more) {
  constexpr std::size_t kLeast = 256;
  entries.resize(std::max(kLeast, 2 * (size + more)));
}

Flood::Entry* Flood::make_room_in_queue(Entry* head, Entry* end) {
  Entry* const first = visited_.entries.data();
  auto done = static_cast<std::size_t>(head - first);
  if (done > most_noted_) {
    is_widespread_ = true;
    end = std::copy(head, end, first);
    done = 0;
  }
  visited_.size = end - first;
  visited_.make_room(std::max<std::size_t>(visited_.size - done, grid_.directions()));
  return visited_.entries.data() + done;
}

void Flood::clear() {
  if (is_widespread_ || is_unfinished_) std::ranges::fill(costs_, kUnreachable);
  is_widespread_ = is_unfinished_ = false;
  const auto empty = [&](Bucket& bucket) {
    for (const Entry entry : std::span(bucket.entries.data(), std::exchange(bucket.size, 0))) {
      costs_[entry.spot] = kUnreachable;
    }
  };
  empty(visited_);
  for (Bucket& bucket : buckets_) empty(bucket);
  for (const Source& way : heap_) costs_[way.spot] = kUnreachable;
  heap_.clear();
}

}  // namespace gridtour
