// The graph of the edges that an LP solution uses, in which cuts are sought.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "order/tsp/proof/cut.hpp"

namespace gridtour::proof {

/// Values of the LP that differ by less are the same.
inline constexpr double kRoundOff = 1e-6;

struct UsedEdge {
  int a = 0;
  int b = 0;
  double use = 0;
};

/// A set of nodes that is emptied in constant time.
class NodeMarks {
 public:
  explicit NodeMarks(int size) : stamps_(size) {}
  void clear() { ++now_; }
  void add(int node) { stamps_[node] = now_; }
  void assign(const NodeSet& set) {
    clear();
    for (const int node : set) add(node);
  }
  [[nodiscard]] bool has(int node) const { return stamps_[node] == now_; }

 private:
  std::vector<std::int64_t> stamps_;
  std::int64_t now_ = 1;
};

class Support {
 public:
  struct Arc {
    int to;
    int edge;
    double use;
  };

  Support(int size, std::vector<UsedEdge> edges);

  [[nodiscard]] int size() const { return static_cast<int>(degrees_.size()); }
  [[nodiscard]] const std::vector<UsedEdge>& edges() const { return edges_; }
  [[nodiscard]] std::span<const Arc> arcs(int node) const {
    return {arcs_.data() + starts_[node], arcs_.data() + starts_[node + 1]};
  }
  [[nodiscard]] double degree(int node) const { return degrees_[node]; }
  /// The use of the edges that leave a set.
  [[nodiscard]] double crossing(const NodeSet& set) const;
  /// By how much a valid cut is broken; negative if it has slack.
  [[nodiscard]] double violation(const Cut& cut) const;

 private:
  std::vector<UsedEdge> edges_;
  std::vector<int> starts_;
  std::vector<Arc> arcs_;
  std::vector<double> degrees_;
  mutable NodeMarks marks_;
};

/// A support graph in which sets of nodes have been merged into single nodes.
class ShrunkSupport {
 public:
  explicit ShrunkSupport(const Support& support);

  [[nodiscard]] const Support& graph() const { return graph_; }
  /// The original nodes that these stand for.
  [[nodiscard]] NodeSet expand(std::span<const int> nodes) const;

  /// Notes that two nodes are to become one at the next `shrink`.
  void merge(int a, int b) { leaders_[leader(a)] = leader(b); }
  /// Returns false if there was nothing to merge.
  bool shrink();

 private:
  int leader(int node);

  Support graph_;
  std::vector<int> leaders_;
  std::vector<int> first_member_;  ///< By shrunk node; the start of a list through `next_member_`.
  std::vector<int> last_member_;
  std::vector<int> next_member_;
};

}  // namespace gridtour::proof
