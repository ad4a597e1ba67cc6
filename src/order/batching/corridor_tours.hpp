// The length of the shortest tour through some stops in narrow aisles, in about a microsecond. It
// is the programme of Ratliff and Rosenthal (1983), with its states worked out for any graph that
// is thin enough (Cambazard and Catusse, 2018): corridors are taken in a sweep, and a state says
// how the junctions on the sweep's front are joined so far, and which have an odd degree.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "problem/corridors.hpp"

namespace gridtour::batching {

class CorridorTours {
 public:
  /// For each corridor, a bit for each of its stops.
  using Stops = std::vector<std::uint64_t>;

  /// Absent if a tour would take more than so many transitions.
  static std::optional<CorridorTours> of(const Corridors& floor, std::size_t most_transitions);

  [[nodiscard]] Stops stops_at(std::span<const int> nodes) const;
  /// From the depot and back, in steps. There must be a stop.
  [[nodiscard]] int length(const Stops& stops) const;

 private:
  friend class SweepBuilder;
  static constexpr int kMostStates = 256;

  /// The ways in which a tour can use a corridor.
  enum Use : std::uint8_t { not_at_all, once, twice, from_first, from_last, from_both, kUses };
  struct Transition {
    std::uint8_t from;
    std::uint8_t to;
  };
  struct Stage {
    Corridor corridor;
    std::array<std::vector<Transition>, kUses> transitions{};
    std::size_t states = 0;  ///< After it.
  };

  std::vector<Stage> stages_;
};

}  // namespace gridtour::batching
