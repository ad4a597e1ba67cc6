#include "travel/matrix/matrix_travel.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace gridtour {
namespace {

class MatrixFinder final : public Finder {
 public:
  MatrixFinder(CostMatrix costs, std::vector<int> ranks)
      : costs_(std::move(costs)), ranks_(std::move(ranks)), loads_(ranks_.size(), kNothing) {}

  void set_load(int node, Load lightest) override { loads_[node] = lightest; }
  Cost distance(int from, int to) override { return costs_(from, to); }

  Neighbour nearest(int from, Load room) override {
    Neighbour best{kNone, kUnreachable};
    for (int node = 0; node < costs_.size(); ++node) {
      const Cost cost = costs_(from, node);
      if (loads_[node] > room || cost > best.cost || cost == kUnreachable) continue;
      if (cost < best.cost || ranks_[node] < ranks_[best.node]) best = {node, cost};
    }
    return best;
  }

 private:
  CostMatrix costs_;
  std::vector<int> ranks_;
  std::vector<Load> loads_;
};

class MatrixTravel final : public Travel {
 public:
  MatrixTravel(CostMatrix costs, const Units& units, const TravelProperties& properties)
      : costs_(std::move(costs)), units_(units), properties_(properties) {}

  [[nodiscard]] int size() const override { return costs_.size(); }
  [[nodiscard]] Units units() const override { return units_; }
  [[nodiscard]] TravelProperties properties() const override { return properties_; }
  [[nodiscard]] Cost at_least(int a, int b) const override { return costs_(a, b); }
  [[nodiscard]] double search_seconds() const override { return 0; }
  [[nodiscard]] double matrix_microseconds() const override { return 0; }
  [[nodiscard]] std::optional<CostMatrix> matrix(const Budget& /*budget*/) const override {
    return costs_;
  }

  [[nodiscard]] NeighbourGraph neighbour_graph(const NeighbourRequest& request,
                                               const Budget& /*budget*/) const override {
    // With no geometry to spread the neighbours around a node, more of them stand in.
    const auto wanted = static_cast<std::size_t>(request.nearest) * 2;
    std::vector<Edge> edges = prim_tree(std::vector<Cost>(size()));
    std::vector<Edge> row;
    for (int a = 0; a < size(); ++a) {
      row.clear();
      for (int b = 0; b < size(); ++b) {
        if (b != a && costs_(a, b) < kUnreachable) row.push_back({a, b, costs_(a, b)});
      }
      const auto end = row.begin() + static_cast<std::ptrdiff_t>(std::min(wanted, row.size()));
      std::partial_sort(row.begin(), end, row.end(), [](const Edge& p, const Edge& q) {
        return std::pair(p.cost, p.a ^ p.b) < std::pair(q.cost, q.a ^ q.b);
      });
      edges.insert(edges.end(), row.begin(), end);
    }
    NeighbourGraph graph{costs_, std::make_shared<const NeighbourLists>(size(), edges)};
    if (!properties_.symmetric) {
      graph.arcs =
          std::make_shared<const NeighbourLists>(size(), edges, NeighbourLists::Ends::first);
    }
    return graph;
  }

  [[nodiscard]] std::vector<Neighbour> nearest_from(std::span<const int> sources) const override {
    return nearest_sources(costs_, sources);
  }

  [[nodiscard]] std::vector<Neighbour> nearest_to(std::span<const int> goals) const override {
    std::vector<Neighbour> nearest(size(), {kNone, kUnreachable});
    for (int node = 0; node < size(); ++node) {
      for (const int goal : goals) {
        if (costs_(node, goal) < nearest[node].cost) nearest[node] = {goal, costs_(node, goal)};
      }
    }
    return nearest;
  }

  [[nodiscard]] std::unique_ptr<Travel> two_way() const override {
    const auto shorter = [&](int a, int b) { return std::min(costs_(a, b), costs_(b, a)); };
    return std::make_unique<MatrixTravel>(
        CostMatrix::filled(size(), shorter), units_,
        TravelProperties{.symmetric = true, .triangle_slack = kUnreachable});
  }

  [[nodiscard]] std::unique_ptr<Finder> finder(std::vector<int> ranks) const override {
    return std::make_unique<MatrixFinder>(costs_, std::move(ranks));
  }

  [[nodiscard]] std::optional<std::vector<Edge>> spanning_tree(
      std::span<const Cost> penalties, const Budget& /*budget*/) const override {
    if (!properties_.symmetric) return std::nullopt;
    return prim_tree(penalties);
  }

 private:
  [[nodiscard]] std::vector<Edge> prim_tree(std::span<const Cost> penalties) const {
    std::vector<Edge> tree;
    std::vector<Edge> outside;  // For each node `b` not in the tree, its lightest edge to it.
    for (int node = 1; node < size(); ++node) outside.push_back({kNone, node, kUnreachable});
    for (int joined = 0; !outside.empty();) {
      Edge* lightest = outside.data();
      for (Edge& edge : outside) {
        const Cost cost = costs_(joined, edge.b);
        const Cost weight = cost + penalties[joined] + penalties[edge.b];
        if (cost < kUnreachable && weight < edge.cost) edge = {joined, edge.b, weight};
        if (edge.cost < lightest->cost) lightest = &edge;
      }
      joined = lightest->b;
      if (lightest->a != kNone) tree.push_back({lightest->a, joined, costs_(lightest->a, joined)});
      *lightest = outside.back();
      outside.pop_back();
    }
    return tree;
  }

  CostMatrix costs_;
  Units units_;
  TravelProperties properties_;
};

}  // namespace

std::unique_ptr<Travel> matrix_travel(CostMatrix costs, const Travel& like) {
  return std::make_unique<MatrixTravel>(std::move(costs), like.units(), like.properties());
}

std::unique_ptr<Travel> matrix_travel(const Matrix& matrix, std::span<const int> rows,
                                      double horizon) {
  double longest = 0;
  bool whole = true;
  for (std::size_t k = 0, diagonal = 0; k < matrix.entries.size(); ++k) {
    // Files put a large number on the diagonal, which counts as 0.
    const double entry = k == diagonal ? 0 : matrix.entries[k];
    if (k == diagonal) diagonal += matrix.size + 1;
    longest = std::max(longest, entry);
    whole = whole && entry == std::floor(entry);
  }
  const Units units = units_for(longest, rows.size(), whole, horizon);
  const auto cost = [&](int a, int b) {
    const std::size_t index = static_cast<std::size_t>(rows[a]) * matrix.size + rows[b];
    return rows[a] == rows[b] ? 0 : static_cast<Cost>(matrix.entries[index] * units.per_length);
  };
  const CostMatrix costs = CostMatrix::filled_each_way(static_cast<int>(rows.size()), cost);
  TravelProperties properties{.symmetric = true, .triangle_slack = kUnreachable};
  for (int a = 0; a < costs.size() && properties.symmetric; ++a) {
    for (int b = 0; b < a; ++b)
      properties.symmetric = properties.symmetric && costs(a, b) == costs(b, a);
  }
  return std::make_unique<MatrixTravel>(costs, units, properties);
}

}  // namespace gridtour
