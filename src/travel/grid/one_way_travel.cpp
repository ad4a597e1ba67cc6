#include "travel/grid/one_way_travel.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "problem/effort.hpp"
#include "travel/grid/components.hpp"
#include "travel/grid/distance_fields.hpp"
#include "travel/grid/grid_travel.hpp"
#include "travel/grid/stop_search.hpp"

namespace gridtour {
namespace {

std::vector<Cost> costs_of(std::span<const Neighbour> found) {
  std::vector<Cost> costs;
  for (const Neighbour& each : found) costs.push_back(each.cost);
  return costs;
}

/// For each step on the map, the walk to it from the nearest stop, and on to the nearest stop.
/// These arcs bridge the gaps between clusters, as the borders of Voronoi regions do on two-way
/// floor.
std::vector<Edge> bridging_arcs(const Grid& grid, std::span<const int> spots) {
  std::vector<Flood::Source> sources;
  for (const int spot : spots) sources.push_back({spot, 0, static_cast<int>(sources.size())});
  const std::shared_ptr<Flood> from = Flood::on(grid);
  const std::shared_ptr<Flood> to = Flood::on(grid.backward());
  from->label_from(sources);
  to->label_from(sources);
  std::vector<Edge> arcs;
  std::unordered_map<std::int64_t, std::size_t> numbers;
  const auto offer = [&](int spot, Neighbour next) {
    const Edge arc{from->label(spot), to->label(next.node),
                   from->cost(spot) + next.cost + to->cost(next.node)};
    if (arc.cost >= kUnreachable || arc.a == arc.b) return;
    const auto [entry, is_new] =
        numbers.try_emplace(std::int64_t{arc.a} << 32 | arc.b, arcs.size());
    if (is_new) arcs.push_back(arc);
    arcs[entry->second].cost = std::min(arcs[entry->second].cost, arc.cost);
  };
  for (int spot = 0; spot < grid.spots(); ++spot) {
    for (unsigned exits = grid.exits(spot); exits != 0; exits &= exits - 1) {
      offer(spot, grid.follow(spot, std::countr_zero(exits)));
    }
  }
  for (const Jump& jump : grid.jumps()) offer(jump.from, {jump.to, jump.cost});
  return arcs;
}

class OneWayTravel final : public Travel {
 public:
  OneWayTravel(std::shared_ptr<const Grid> grid, std::span<const Cell> cells)
      : grid_(std::move(grid)),
        cells_(cells.begin(), cells.end()),
        stops_(*grid_, cells),
        forward_(searching_travel(grid_, cells)) {}

  [[nodiscard]] int size() const override { return stops_.size(); }
  [[nodiscard]] Units units() const override { return grid_->units(); }
  [[nodiscard]] TravelProperties properties() const override { return grid_->properties(); }
  [[nodiscard]] bool has_walls() const override { return true; }
  [[nodiscard]] Cost at_least(int from, int to) const override {
    return forward_->at_least(from, to);
  }
  [[nodiscard]] double search_seconds() const override { return forward_->search_seconds(); }
  [[nodiscard]] double matrix_microseconds() const override {
    return 1.5 * forward_->matrix_microseconds();
  }

  [[nodiscard]] std::optional<CostMatrix> matrix(const Budget& budget) const override {
    if (const DistanceFields* fields = DistanceFields::of(*grid_, cells_.size())) {
      return CostMatrix::filled_each_way(size(), [&](int from, int to) {
        return fields->distance(stops_.spots()[from], stops_.spots()[to]);
      });
    }
    CostMatrix costs(size());
    const bool is_whole = for_each_within(budget, size(), [&](int from, int /*worker*/) {
      const std::vector<Neighbour> row = nearest_from({&from, 1});
      for (int to = 0; to < size(); ++to) costs.set(from, to, row[to].cost);
    });
    return is_whole ? std::optional(costs) : std::nullopt;
  }

  [[nodiscard]] NeighbourGraph neighbour_graph(const NeighbourRequest& request,
                                               const Budget& budget) const override {
    auto graph = std::make_shared<StopGraph>();
    graph->cells = cells_;
    graph->open_ground = grid_->lower_bound();
    graph->radii.resize(size());
    StopGraph::OneWay& one_way = graph->one_way.emplace(StopGraph::OneWay{});
    for (const Cell cell : cells_) {
      graph->regions.push_back(grid_->region(cell));
      one_way.components.push_back(Components::of(*grid_).at(cell));
    }
    one_way.measure = [this](int from, int to, Cost limit) { return measure(from, to, limit); };
    add_hubs(request.hubs, *graph, budget.share(0.5));

    std::vector<Edge> arcs = bridging_arcs(*grid_, stops_.spots());
    if (request.nearest > 0 && budget.affords(2 * search_seconds())) {
      add_near_arcs(request.nearest, arcs, graph->radii, budget);
    }
    graph->neighbours = NeighbourLists(size(), arcs, NeighbourLists::Ends::first);
    one_way.backward = NeighbourLists(size(), arcs, NeighbourLists::Ends::second);
    return {GraphDistances(graph),
            std::make_shared<const NeighbourLists>(size(), arcs),
            {graph, &graph->neighbours}};
  }

  void complete(NeighbourGraph& completed, std::span<const Edge> /*edges*/,
                const Budget& budget) const override {
    auto& distances = std::get<GraphDistances>(completed.distances);
    if (size() > effort::kMostStoredStops) return distances.add_labels(budget);
    const std::vector<int>& components = distances.graph().one_way->components;
    const bool is_strong = std::ranges::count(components, components.front()) == size();
    if (const auto stored = is_strong ? distances.matrix(budget) : matrix(budget)) {
      completed.distances = *stored;
    }
  }

  [[nodiscard]] std::vector<Neighbour> nearest_from(std::span<const int> sources) const override {
    return forward_->nearest_from(sources);
  }
  [[nodiscard]] std::vector<Neighbour> nearest_to(std::span<const int> goals) const override {
    return searching_travel({grid_, &grid_->backward()}, cells_)->nearest_from(goals);
  }
  [[nodiscard]] std::unique_ptr<Finder> finder(std::vector<int> ranks) const override {
    return forward_->finder(std::move(ranks));
  }
  [[nodiscard]] std::optional<std::vector<Edge>> spanning_tree(
      std::span<const Cost> /*penalties*/, const Budget& /*budget*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] std::unique_ptr<Travel> two_way() const override {
    return searching_travel({grid_, &grid_->two_way()}, cells_);
  }

 private:
  [[nodiscard]] Cost measure(int from, int to, Cost limit) const {
    const Components& components = Components::of(*grid_);
    if (!components.condensation()->leads(components.at(cells_[from]), components.at(cells_[to]))) {
      return kUnreachable;
    }
    const std::shared_ptr<Flood> flood = Flood::on(*grid_);
    const int goal = stops_.spots()[to];
    flood->from(stops_.spots()[from], [&](int /*spot*/, Cost cost) {
      return cost < std::min(limit, flood->cost(goal)) + flood->disorder();
    });
    return std::min(limit, flood->cost(goal));
  }

  /// The first hub is the root: a node of the component that has the most.
  void add_hubs(std::vector<int> hubs, StopGraph& graph, const Budget& budget) const {
    StopGraph::OneWay& one_way = *graph.one_way;
    std::map<int, int> sizes;
    for (const int component : one_way.components) ++sizes[component];
    const int largest =
        std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })->first;
    one_way.root = static_cast<int>(std::ranges::find(one_way.components, largest) -
                                    one_way.components.begin());
    hubs.insert(hubs.begin(), one_way.root);
    graph.hub_numbers.assign(size(), kNone);
    for (const int hub : hubs) {
      if (graph.hub_numbers[hub] != kNone) continue;
      budget.report();
      const std::size_t count = graph.hub_rows.size();
      if (count > 0 && (2 * count >= effort::most_hub_rows(size(), 1e6 * search_seconds()) ||
                        !budget.affords(2 * search_seconds()))) {
        return;
      }
      graph.hub_numbers[hub] = static_cast<int>(count);
      graph.hub_rows.push_back(costs_of(nearest_from({&hub, 1})));
      one_way.hub_columns.push_back(costs_of(nearest_to({&hub, 1})));
    }
  }

  /// To each node's nearest, and from them. A lonely node's searches are cut short.
  void add_near_arcs(int wanted, std::vector<Edge>& arcs, std::vector<Cost>& radii,
                     const Budget& budget) const {
    constexpr int kChunks = 64;
    constexpr double kPatience = 4;
    const int chunk = size() / kChunks + 1;
    std::vector<std::vector<Edge>> found((size() + chunk - 1) / chunk);
    for_each_within(
        budget.with_grace(), static_cast<int>(found.size()), [&](int part, int /*worker*/) {
          for (const bool is_forward : {false, true}) {
            StopSearch search(is_forward ? *grid_ : grid_->backward(), stops_, nullptr);
            for (int node = part * chunk; node < std::min(size(), (part + 1) * chunk); ++node) {
              int left = wanted;
              radii[node] =
                  search.from(node, kPatience * wanted / size(), [&](int other, Cost cost) {
                    if (other == node) return true;
                    found[part].push_back(is_forward ? Edge{node, other, cost}
                                                     : Edge{other, node, cost});
                    return --left > 0;
                  });
            }
          }
        });
    for (const std::vector<Edge>& part : found) arcs.insert(arcs.end(), part.begin(), part.end());
  }

  std::shared_ptr<const Grid> grid_;
  std::vector<Cell> cells_;
  Stops stops_;
  std::unique_ptr<Travel> forward_;
};

}  // namespace

std::unique_ptr<Travel> one_way_travel(std::shared_ptr<const Grid> grid,
                                       std::span<const Cell> cells) {
  return std::make_unique<OneWayTravel>(std::move(grid), cells);
}

}  // namespace gridtour
