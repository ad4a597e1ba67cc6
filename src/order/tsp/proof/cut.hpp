// The rows of the LP: limits on how often a tour crosses the borders of some sets of nodes.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace gridtour::proof {

using NodeSet = std::vector<int>;

/// The crossings of all the sets' borders, added up, are at least (or at most) `limit`.
struct Cut {
  enum class Kind : std::uint8_t {
    kValid,    ///< At least; true of every tour. One set, or a comb's handle and then its teeth.
    kAtLeast,  ///< True only of one branch, as is the next.
    kAtMost
  };

  std::vector<NodeSet> sets;
  int limit = 0;
  Kind kind = Kind::kValid;
  std::uint64_t hash = 0;  ///< Whatever the order of teeth and nodes.

  [[nodiscard]] bool is_comb() const { return sets.size() > 1; }
  /// The sizes of its sets, added up.
  [[nodiscard]] std::int64_t members() const;
};

std::uint64_t hash_of(const NodeSet& set);

using CutPtr = std::shared_ptr<const Cut>;

/// A cut is worth adding if it is broken by more than this.
inline constexpr double kLeastViolation = 1e-3;

// Every cut comes from one of these, so that no fault in a heuristic can make a false one.
// `size` is the number of nodes in all.

/// Null unless the set holds some nodes but not all.
CutPtr subtour_cut(NodeSet set, int size);
/// Null unless the first set is a handle and the rest an odd number of disjoint teeth, at least
/// three, each with nodes inside and outside the handle.
CutPtr comb_cut(std::vector<NodeSet> sets, int size);
/// At most two crossings, or at least four.
CutPtr branch_cut(NodeSet set, Cut::Kind kind);

}  // namespace gridtour::proof
