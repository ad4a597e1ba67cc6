// Edge assembly crossover (Nagata and Kobayashi, 2013), in a form whose cost is linear in the
// nodes: the difference between two tours falls into alternating cycles; each is tried on one tour
// by itself, its subtours are patched, and every one that pays is kept.
#pragma once

#include <vector>

#include "base/random.hpp"
#include "order/tsp/search/improver.hpp"

namespace gridtour {

struct Member {
  TourOrder order;
  std::vector<Links> links;
  Cost cost = 0;
};

/// How many members of a population have each edge.
class EdgeCensus {
 public:
  explicit EdgeCensus(const std::vector<Member>& members);

  void update(const Change& change);
  /// The change in the edges' entropy, times the population's size, if one member made the change.
  [[nodiscard]] double variety_gain(const Change& change) const;

 private:
  struct Tally {
    int node;
    int count;
  };

  void add(const Edge& edge, int count);
  [[nodiscard]] int count(const Edge& edge) const;

  std::vector<std::vector<Tally>> tallies_;  // Each edge is kept at its lower node.
  std::vector<double> losses_;               // The entropy lost as a count goes up by one.
};

class EdgeAssembler {
 public:
  EdgeAssembler(Improver& improver, const EdgeCensus& census, int size);

  /// Takes what pays from the donor, where a unit of variety is worth `temperature`.
  /// Returns how many edges the two did not share.
  int cross(Member& member, const Member& donor, double temperature, Random& random);
  /// All that the last call changed.
  [[nodiscard]] const Change& changed() const { return changed_; }

 private:
  void find_cycles(const Member& member, const Member& donor, Random& random);
  void try_cycle(Member& member, const Member& donor, std::span<const int> cycle,
                 double temperature);
  bool patch_subtours(Member& member, Cost allowance);

  Improver& improver_;
  const EdgeCensus& census_;
  std::vector<std::array<std::array<int, 2>, 2>> unused_;  // Each node's edges of either tour.
  std::vector<int> differing_;
  std::vector<std::array<int, 2>> places_;  // A node's even and odd place on the trail.
  std::vector<int> trail_;
  std::vector<int> cycle_nodes_;  // Each cycle begins with an edge of the member.
  std::vector<std::pair<int, int>> cycles_;
  std::vector<int> marks_;
  int mark_ = 0;
  std::vector<TourOrder::Subtour> subtours_;
  std::vector<int> subtour_;
  Change change_;
  Change changed_;
};

}  // namespace gridtour
