// Turns any dual values, however inexact, into a true bound, in integers (Neumaier and
// Shcherbina, 2004). A tour costs at least the rows' limits times their duals, plus the reduced
// costs of its edges; so at least that sum with every negative reduced cost in their place.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "order/tsp/proof/cut.hpp"
#include "order/tsp/proof/state.hpp"

namespace gridtour::proof {

struct Link {
  int a = 0;
  int b = 0;
  bool operator==(const Link&) const = default;
};

/// Duals and reduced costs count in these parts of a unit of cost.
inline constexpr Wide kFixedPointUnit = Wide{1} << 24;

/// Rounds a dual value, given in units of cost. What is out of range becomes 0.
Wide to_fixed_point(double cost);

/// Multipliers for the degree equations and for the cuts, of either sign where that is sound.
struct Duals {
  std::vector<Wide> nodes;
  std::vector<std::pair<CutPtr, Wide>> cuts;
};

/// The edges that a tour worth finding may still use. Absent: all of them.
using LiveEdges = std::optional<std::vector<Link>>;

class Prices {
 public:
  /// Prices every live edge: O(edges x cuts / 64).
  Prices(const Duals& duals, const LiveEdges& live, ProofState& state);

  /// On the tours that obey the cuts and use live edges alone. 0 if the budget ran out.
  [[nodiscard]] Cost bound() const;
  /// Edges of negative reduced cost, the most negative first.
  [[nodiscard]] std::vector<Link> attractive_edges() const;
  /// Drops the edges that would lift the bound beyond any tour worth finding.
  void eliminate(LiveEdges& live) const;

 private:
  [[nodiscard]] Wide shared_weight(int a, int b) const;
  template <class Visit>
  bool for_each_under(Wide ceiling, const LiveEdges& live, Visit&& visit) const;

  ProofState* state_;
  std::vector<Wide> potentials_;  ///< A node's dual, and those of all the sets that hold it.
  std::vector<Wide> rebates_;     ///< Twice the negative duals among these.
  std::vector<Wide> weights_;     ///< Twice each set's dual.
  std::size_t words_ = 0;
  std::vector<std::uint64_t> memberships_;  ///< For each node, `words_` of bits, one a set.
  std::optional<Wide> bound_;
  std::vector<std::pair<double, Link>> attractive_;
};

}  // namespace gridtour::proof
