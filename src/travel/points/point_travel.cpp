#include "travel/points/point_travel.hpp"

#include <utility>

#include "base/disjoint_sets.hpp"
#include "problem/effort.hpp"
#include "travel/points/hilbert.hpp"
#include "travel/points/point_tree.hpp"

namespace gridtour {
namespace {

class PointFinder final : public Finder {
 public:
  PointFinder(const PointTree& tree, std::vector<int> ranks)
      : tree_(tree),
        ranks_(std::move(ranks)),
        loads_(ranks_.size(), kNothing),
        box_loads_(tree.boxes(), kNothing) {}

  void set_load(int node, Load lightest) override {
    loads_[node] = lightest;
    for (int box = tree_.leaf_of(node); box > 0; box /= 2) {
      const Load least = tree_.summary(
          box_loads_, box, [&](int other) { return loads_[other]; },
          [](Load a, Load b) { return std::min(a, b); });
      if (std::exchange(box_loads_[box], least) == least) break;
    }
  }

  Neighbour nearest(int from, Load room) override {
    Neighbour best{kNone, kUnreachable};
    tree_.search_around(
        from,
        [&](int box) { return box_loads_[box] <= room && tree_.cost_to(from, box) <= best.cost; },
        [&](int node) {
          if (loads_[node] > room) return;
          const Cost cost = distance(from, node);
          if (cost < best.cost || (cost == best.cost && ranks_[node] < ranks_[best.node])) {
            best = {node, cost};
          }
        },
        [&](double margin) { return tree_.cost_of_margin(margin) > best.cost; });
    return best;
  }

  Cost distance(int from, int to) override { return tree_.points()(from, to); }

 private:
  const PointTree& tree_;
  std::vector<int> ranks_;
  std::vector<Load> loads_;
  std::vector<Load> box_loads_;
};

class PointTravel final : public Travel {
 public:
  explicit PointTravel(PointDistances points) : points_(std::move(points)) {}

  [[nodiscard]] int size() const override { return points_.size(); }
  [[nodiscard]] Units units() const override { return points_.units(); }
  [[nodiscard]] TravelProperties properties() const override { return points_.properties(); }
  [[nodiscard]] Cost at_least(int a, int b) const override { return points_(a, b); }
  [[nodiscard]] double search_seconds() const override {
    return effort::kSecondsToScanACoordinate * size() * points_.dimensions();
  }
  [[nodiscard]] double matrix_microseconds() const override {
    return effort::point_pair_microseconds(points_.is_slow()) * size() * size();
  }
  [[nodiscard]] std::optional<CostMatrix> matrix(const Budget& /*budget*/) const override {
    return CostMatrix::filled(size(), points_);
  }

  [[nodiscard]] NeighbourGraph neighbour_graph(const NeighbourRequest& request,
                                               const Budget& budget) const override {
    std::vector<Edge> edges;
    if (request.nearest > 0)
      edges = neighbour_edges(tree(*budget.workers), request.nearest, budget);
    DisjointSets parts(size());
    for (const Edge& edge : edges) parts.join(edge.a, edge.b);
    if (parts.count() > 1) {
      std::optional<std::vector<Edge>> bridges;
      if (request.nearest > 0) bridges = spanning_tree(std::vector<Cost>(size()), budget);
      if (!bridges) bridges = bridges_along_curve(parts);
      edges.insert(edges.end(), bridges->begin(), bridges->end());
    }
    auto lists = std::make_shared<const NeighbourLists>(size(), edges);
    if (size() <= effort::most_stored_points(points_.is_slow()) &&
        budget.affords(1e-6 * matrix_microseconds()))
      return {CostMatrix::filled(size(), points_), std::move(lists)};
    return {points_, std::move(lists)};
  }

  [[nodiscard]] std::vector<Neighbour> nearest_from(std::span<const int> sources) const override {
    constexpr std::size_t kFewSources = 50;
    if (sources.size() <= kFewSources) return nearest_sources(points_, sources);
    std::vector<int> ranks(size());
    for (auto rank = static_cast<int>(sources.size()); rank-- > 0;) ranks[sources[rank]] = rank;
    PointFinder search(tree(), std::move(ranks));
    for (const int source : sources) search.set_load(source, 0);
    std::vector<Neighbour> nearest(size());
    for (int node = 0; node < size(); ++node) nearest[node] = search.nearest(node, 0);
    return nearest;
  }
  [[nodiscard]] std::unique_ptr<Finder> finder(std::vector<int> ranks) const override {
    return std::make_unique<PointFinder>(tree(), std::move(ranks));
  }
  [[nodiscard]] std::optional<std::vector<Edge>> spanning_tree(
      std::span<const Cost> penalties, const Budget& budget) const override {
    if (!budget.affords(effort::kPointTreeSecondsForEachNode * size())) return std::nullopt;
    return penalised_tree(tree(*budget.workers), penalties, budget);
  }

  [[nodiscard]] std::vector<int> rough_order(int /*first*/, int /*last*/,
                                             bool /*closed*/) const override {
    return hilbert_order(points_);
  }

 private:
  std::vector<Edge> bridges_along_curve(DisjointSets& parts) const {
    const std::vector<int> order = hilbert_order(points_);
    std::vector<Edge> bridges;
    for (std::size_t k = 1; k < order.size(); ++k) {
      const int a = order[k - 1];
      const int b = order[k];
      if (parts.join(a, b)) bridges.push_back({a, b, points_(a, b)});
    }
    return bridges;
  }
  [[nodiscard]] const PointTree& tree(Workers& workers = Workers::alone()) const {
    if (!tree_) tree_.emplace(points_, workers);
    return *tree_;
  }

  PointDistances points_;
  mutable std::optional<PointTree> tree_;  // Built at first use: some methods need none.
};

}  // namespace

std::unique_ptr<Travel> point_travel(PointDistances points) {
  return std::make_unique<PointTravel>(std::move(points));
}

}  // namespace gridtour
