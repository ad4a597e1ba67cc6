// The one statement of what a solution may do, and of what it costs. Linear time.
#pragma once

#include <compare>
#include <limits>
#include <span>
#include <string_view>

#include "problem/distances.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// Less is better. At first it is worse than any solution's.
struct Score {
  int unserved = std::numeric_limits<int>::max();  ///< Required tasks that are left out.
  int agents = 0;  ///< Those that serve anything, under the objective `agents`.
  Cost objective = kUnreachable;
  Cost total =
      kUnreachable;  ///< Of all routes and, unless they are the objective, the lost prizes.
  auto operator<=>(const Score&) const = default;  // NOLINT(*-use-nullptr): a false alarm.
};

/// A time, as a score holds it.
inline Cost to_cost(double time) { return static_cast<Cost>(std::min(time, 0x1p58)); }

inline constexpr std::string_view kBrokenRule = "a rule is broken";

struct Evaluation {
  Score score{};
  std::string_view fault{};  ///< Something that is not allowed; empty if there is nothing.
};

/// Asks `measure` for each leg once, in the order of `for_each_leg`, agent by agent.
Evaluation evaluate(const Problem& problem, std::span<const Itinerary> itineraries,
                    const Measure& measure);

}  // namespace gridtour
