// Edge assembly (Nagata and Kobayashi, 2013) on the order of the sets. The edges in which two tours
// differ fall into cycles that alternate between them. A child is the first tour with one cycle's
// edges exchanged, and the loops that this leaves joined again.
#pragma once

#include <array>
#include <vector>

#include "base/random.hpp"
#include "order/gtsp/set_improver.hpp"

namespace gridtour::gtsp {

/// For each set, the two beside it.
using SetLinks = std::vector<std::array<int, 2>>;

SetLinks links_of(const SetProblem& problem, const SetTour& tour);

class SetCrossover {
 public:
  explicit SetCrossover(const SetProblem& problem) : problem_(problem), improver_(problem) {}

  /// Up to `most` children, each at a local optimum. None if the orders are the same.
  std::vector<SetTour> children(const SetTour& first, const SetTour& second, int most,
                                Random& random);

 private:
  /// Each begins with an edge of the first tour.
  [[nodiscard]] std::vector<std::vector<int>> alternating_cycles(SetLinks first, SetLinks second,
                                                                 Random& random) const;
  void replace_link(int set, int old, int added);
  /// Joins the smallest loop to another; false if there is only one.
  bool join_a_loop();
  [[nodiscard]] Cost cost(int a, int b) const { return problem_.costs()(places_[a], places_[b]); }

  const SetProblem& problem_;
  SetImprover improver_;
  SetLinks links_;            // The child's,
  std::vector<int> places_;   // and its place in each set.
  std::vector<int> changed_;  // Sets.
  std::vector<int> loops_;    // For each set, its loop's first.
};

}  // namespace gridtour::gtsp
