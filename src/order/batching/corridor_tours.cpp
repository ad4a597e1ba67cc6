#include "order/batching/corridor_tours.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

namespace gridtour::batching {

class SweepBuilder {
 public:
  SweepBuilder(const Corridors& floor, std::span<const int> turns) : lasts_(turns.size()) {
    for (const Corridor& corridor : floor.corridors) tours_.stages_.push_back({corridor});
    std::ranges::stable_sort(tours_.stages_, {}, [&](const CorridorTours::Stage& stage) {
      const auto [low, high] = std::minmax(turns[stage.corridor.first], turns[stage.corridor.last]);
      return std::pair(high, low);
    });
    for (const CorridorTours::Stage& stage : tours_.stages_) {
      lasts_[stage.corridor.first] = lasts_[stage.corridor.last] = &stage;
    }
  }

  /// The number of transitions; absent if it is more than `most`.
  std::optional<std::size_t> build(std::size_t most) {
    std::size_t count = 0;
    std::map<State, int> states{{State{}, 0}};
    for (CorridorTours::Stage& stage : tours_.stages_) {
      std::map<State, int> nexts;
      const int uses = stage.corridor.stops.empty() ? Use::from_first : Use::kUses;
      for (int use = 0; use < uses; ++use) {
        for (const auto& [state, from] : states) {
          const std::optional<State> next = after(state, stage, static_cast<Use>(use));
          if (!next) continue;
          const int to = nexts.try_emplace(*next, static_cast<int>(nexts.size())).first->second;
          if (to == CorridorTours::kMostStates || ++count > most) return std::nullopt;
          stage.transitions[use].push_back(
              {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to)});
        }
      }
      stage.states = nexts.size();
      states = std::move(nexts);
    }
    return states.size() == 1 ? std::optional(count) : std::nullopt;
  }

  CorridorTours take() { return std::move(tours_); }

 private:
  using Use = CorridorTours::Use;

  struct State {
    std::map<int, int> parts{};  ///< For each junction in use, the lowest that it is joined to.
    std::set<int> odd{};
    bool is_closed = false;
    bool operator<(const State& other) const {
      return std::tie(parts, odd, is_closed) < std::tie(other.parts, other.odd, other.is_closed);
    }
  };

  static void rename(State& state, int part, int name) {
    for (auto& entry : state.parts) entry.second = entry.second == part ? name : entry.second;
  }

  [[nodiscard]] std::optional<State> after(State state, const CorridorTours::Stage& stage,
                                           Use use) const {
    const int first = stage.corridor.first;
    const int last = stage.corridor.last;
    if (use != Use::not_at_all) {
      if (state.is_closed) return std::nullopt;
      if (use != Use::from_last) state.parts.try_emplace(first, first);
      if (use != Use::from_first) state.parts.try_emplace(last, last);
    }
    if (use == Use::once || use == Use::twice) {
      const auto [low, high] = std::minmax({state.parts[first], state.parts[last]});
      rename(state, high, low);
    }
    for (const int end : {first, last}) {
      if (use == Use::once && state.odd.erase(end) == 0) state.odd.insert(end);
    }
    for (const int end : std::set{first, last}) {
      if (lasts_[end] == &stage && !leave_behind(state, end)) return std::nullopt;
    }
    return state;
  }

  /// False if no tour can come of the state.
  static bool leave_behind(State& state, int junction) {
    const auto entry = state.parts.extract(junction);
    if (!entry) return junction != 0;
    if (state.odd.contains(junction)) return false;
    const auto heir =
        std::ranges::find(state.parts, entry.mapped(), &std::pair<const int, int>::second);
    if (heir == state.parts.end()) return state.is_closed = state.parts.empty();
    rename(state, entry.mapped(), heir->first);
    return true;
  }

  CorridorTours tours_;
  std::vector<const CorridorTours::Stage*> lasts_;  // For each junction.
};

std::optional<CorridorTours> CorridorTours::of(const Corridors& floor,
                                               std::size_t most_transitions) {
  std::optional<CorridorTours> best;
  for (const std::vector<int>* turns : {&floor.across, &floor.down}) {
    SweepBuilder builder(floor, *turns);
    const std::optional<std::size_t> count = builder.build(most_transitions);
    if (!count || floor.corridors.empty()) continue;
    most_transitions = *count;
    best = builder.take();
  }
  return best;
}

CorridorTours::Stops CorridorTours::stops_at(std::span<const int> nodes) const {
  Stops stops;
  for (const Stage& stage : stages_) {
    std::uint64_t& bits = stops.emplace_back();
    for (std::size_t k = 0; k < stage.corridor.stops.size(); ++k) {
      if (std::ranges::count(nodes, stage.corridor.stops[k].node) > 0)
        bits |= std::uint64_t{1} << k;
    }
  }
  return stops;
}

int CorridorTours::length(const Stops& stops) const {
  constexpr int kNoWay = 1 << 29;
  std::array<std::array<int, kMostStates>, 2> tables;  // NOLINT(*-member-init): filled as used.
  tables[0][0] = 0;
  for (std::size_t k = 0; k < stages_.size(); ++k) {
    const Stage& stage = stages_[k];
    const int* lengths = tables[k % 2].data();
    int* nexts = tables[1 - k % 2].data();
    std::fill_n(nexts, stage.states, kNoWay);
    const auto use = [&](Use how, int steps) {
      for (const auto [from, to] : stage.transitions[how]) {
        nexts[to] = std::min(nexts[to], lengths[from] + steps);
      }
    };
    const int steps = stage.corridor.steps;
    use(once, steps);
    use(twice, 2 * steps);
    std::uint64_t bits = stops[k];
    if (bits == 0) {
      use(not_at_all, 0);
      continue;
    }
    int last = stage.corridor.stops[std::countr_zero(bits)].steps;
    use(from_last, 2 * (steps - last));
    int widest_gap = 0;
    while ((bits &= bits - 1) != 0) {
      const int next = stage.corridor.stops[std::countr_zero(bits)].steps;
      widest_gap = std::max(widest_gap, next - std::exchange(last, next));
    }
    use(from_first, 2 * last);
    if (widest_gap > 0) use(from_both, 2 * (steps - widest_gap));
  }
  return tables[stages_.size() % 2][0];
}

}  // namespace gridtour::batching
