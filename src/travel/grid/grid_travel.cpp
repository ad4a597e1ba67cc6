#include "travel/grid/grid_travel.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "problem/effort.hpp"
#include "travel/grid/distance_fields.hpp"
#include "travel/grid/flood.hpp"
#include "travel/grid/grid_finder.hpp"
#include "travel/grid/stop_search.hpp"
#include "travel/grid/voronoi.hpp"
#include "travel/points/point_travel.hpp"

namespace gridtour {
namespace {

class GridTravel final : public Travel {
 public:
  GridTravel(std::shared_ptr<const Grid> grid, std::span<const Cell> cells,
             const SubgoalGraph* subgoals)
      : grid_(std::move(grid)), cells_(cells.begin(), cells.end()), stops_(*grid_, cells) {
    std::map<int, int> sizes;
    for (const Cell cell : cells) {
      regions_.push_back(grid_->region(cell));
      sizes[regions_.back()] = grid_->region_size(regions_.back());
    }
    for (const auto& entry : sizes) floor_ += entry.second;
    if (subgoals != nullptr) network_ = std::make_unique<StopNetwork>(*grid_, *subgoals, cells);
  }

  [[nodiscard]] int size() const override { return stops_.size(); }
  [[nodiscard]] Units units() const override { return grid_->units(); }
  [[nodiscard]] TravelProperties properties() const override { return grid_->properties(); }
  [[nodiscard]] bool has_walls() const override { return true; }
  [[nodiscard]] Cost at_least(int a, int b) const override {
    return regions_[a] == regions_[b] ? grid_->open_ground()(cells_[a], cells_[b]) : kUnreachable;
  }

  [[nodiscard]] double search_seconds() const override { return 1e-6 * search_microseconds(); }
  [[nodiscard]] double matrix_microseconds() const override {
    return search_microseconds() * (size() - 1);
  }

  [[nodiscard]] std::optional<CostMatrix> matrix(const Budget& budget) const override {
    if (const DistanceFields* fields = DistanceFields::of(*grid_, cells_.size())) {
      const std::vector<int>& spots = stops_.spots();
      return CostMatrix::filled(size(),
                                [&](int a, int b) { return fields->distance(spots[b], spots[a]); });
    }
    CostMatrix costs =
        CostMatrix::filled(size(), [](int /*a*/, int /*b*/) { return kUnreachable; });
    std::vector<std::optional<StopSearch>> searches(budget.workers->count());
    // Nodes are numbered by place, so those before one lie together, and its search ends early.
    const bool is_whole = for_each_within(budget, size() - 1, [&](int index, int worker) {
      const int from = index + 1;
      auto missing = std::count(regions_.begin(), regions_.begin() + from, regions_[from]);
      if (!searches[worker]) searches[worker].emplace(*grid_, stops_, network_.get());
      searches[worker]->from(from, 1, [&](int node, Cost cost) {
        if (node < from) {
          costs.set_both_ways(from, node, cost);
          --missing;
        }
        return missing > 0;
      });
    });
    return is_whole ? std::optional(costs) : std::nullopt;
  }

  [[nodiscard]] NeighbourGraph neighbour_graph(const NeighbourRequest& request,
                                               const Budget& budget) const override {
    auto graph = std::make_shared<StopGraph>();
    graph->cells = cells_;
    graph->regions = regions_;
    graph->radii.resize(size());
    graph->open_ground = grid_->open_ground();
    // The borders alone connect the nodes, so they come first, and the rest as time allows.
    const std::vector<Crossing>& crossings = borders().crossings();
    add_hubs(request.hubs, *graph, budget.share(0.5));
    std::vector<Edge> edges = near_edges(request.nearest, graph->radii, budget);
    for (const Crossing& crossing : crossings) edges.push_back(crossing.edge);
    graph->neighbours = NeighbourLists(size(), edges);
    return {GraphDistances(graph), {graph, &graph->neighbours}, request.has_far_legs};
  }

  void complete(NeighbourGraph& completed, std::span<const Edge> edges,
                const Budget& budget) const override {
    auto& distances = std::get<GraphDistances>(completed.distances);
    if (!edges.empty()) {
      auto graph = std::make_shared<StopGraph>(distances.graph());
      std::vector<Edge> all = graph->neighbours.edges();
      all.insert(all.end(), edges.begin(), edges.end());
      graph->neighbours = NeighbourLists(size(), all);
      completed.neighbours = {graph, &graph->neighbours};
      distances = GraphDistances(graph);
    }
    if (size() > effort::kMostStoredStops) {
      if (!completed.has_far_legs && !is_winding()) return;
      double most_work = effort::usual_label_work(size());
      if (budget.deadline) most_work = effort::label_work_within(budget.seconds_left());
      distances.add_labels(most_work, budget);
    } else if (const auto stored = distances.matrix(budget)) {
      completed.distances = *stored;
    }
  }

  [[nodiscard]] std::vector<Neighbour> nearest_from(std::span<const int> sources) const override {
    std::vector<Neighbour> nearest(size(), {kNone, kUnreachable});
    if (sources.size() == 1) {
      int missing = size();
      StopSearch(*grid_, stops_, network_.get()).from(sources.front(), 1, [&](int node, Cost cost) {
        nearest[node] = {sources.front(), cost};
        return --missing > 0;
      });
      return nearest;
    }
    const auto label_nodes = [&](auto&& search, const std::vector<int>& spots) {
      std::vector<Flood::Source> starts;
      for (const int node : sources) {
        starts.push_back({spots[node], 0, static_cast<int>(starts.size())});
      }
      search.label_from(std::move(starts));
      for (int node = 0; node < size(); ++node) {
        const Cost cost = search.cost(spots[node]);
        if (cost != kUnreachable) nearest[node] = {sources[search.label(spots[node])], cost};
      }
    };
    if (network_) {
      label_nodes(NetworkSearch(*network_), network_->spots());
    } else {
      label_nodes(*Flood::on(*grid_), stops_.spots());
    }
    return nearest;
  }

  [[nodiscard]] std::unique_ptr<Finder> finder(std::vector<int> ranks) const override {
    if (network_) {
      return std::make_unique<GridFinder<NetworkSearch, StopNetwork>>(
          std::make_shared<NetworkSearch>(*network_), *network_, std::move(ranks));
    }
    return std::make_unique<GridFinder<Flood, Stops>>(Flood::on(*grid_), stops_, std::move(ranks));
  }

  [[nodiscard]] std::optional<std::vector<Edge>> spanning_tree(
      std::span<const Cost> penalties, const Budget& budget) const override {
    const bool is_plain = std::ranges::count(penalties, 0) == size();
    if (!is_plain && !budget.affords(search_seconds())) return std::nullopt;
    std::vector<Edge> edges;
    for (const Crossing& crossing : is_plain ? borders().spanning_tree() : tree_under(penalties)) {
      edges.push_back(crossing.edge);
    }
    return edges;
  }

  [[nodiscard]] std::vector<int> rough_order(int first, int last, bool closed) const override {
    return voronoi().rough_order(first, last, closed);
  }

 private:
  [[nodiscard]] double search_microseconds() const {
    if (network_) return network_->search_microseconds();
    return effort::flood_microseconds(floor_, grid_->directions(), grid_->has_terrain());
  }

  /// Whether ways are so much longer than on open ground that its bound prunes little.
  [[nodiscard]] bool is_winding() const {
    const int middle = size() / 2;
    const std::vector<Neighbour> row = nearest_from({&middle, 1});
    double walked = 0;
    double open = 0;
    for (int node = 0; node < size(); ++node) {
      if (row[node].node == kNone) continue;
      walked += static_cast<double>(row[node].cost);
      open += static_cast<double>(at_least(middle, node));
    }
    return walked > effort::kDetourOfAMaze * open;
  }

  [[nodiscard]] const Voronoi& voronoi() const {
    if (!voronoi_) voronoi_.emplace(*grid_, stops_.spots(), std::vector<Cost>(size()));
    return *voronoi_;
  }

  [[nodiscard]] const Borders& borders() const {
    if (!network_) return voronoi().borders();
    if (!borders_) borders_ = borders_on(*network_, std::vector<Cost>(size()));
    return *borders_;
  }

  [[nodiscard]] std::vector<Crossing> tree_under(std::span<const Cost> penalties) const {
    if (network_) return borders_on(*network_, penalties).spanning_tree();
    return Voronoi(*grid_, stops_.spots(), penalties).borders().spanning_tree();
  }

  std::vector<Edge> near_edges(int wanted, std::vector<Cost>& radii, const Budget& budget) const {
    constexpr int kChunks = 64;
    if (wanted == 0 || !budget.affords(search_seconds())) return {};
    const int chunk = size() / kChunks + 1;
    std::vector<std::vector<Edge>> found((size() + chunk - 1) / chunk);
    for_each_within(
        budget.with_grace(), static_cast<int>(found.size()), [&](int part, int /*worker*/) {
          StopSearch search(*grid_, stops_, network_.get());
          for (int node = part * chunk; node < std::min(size(), (part + 1) * chunk); ++node) {
            radii[node] = add_nearest(node, wanted, search, found[part]);
          }
        });
    return joined(std::move(found));
  }

  /// Returns the radius within which every node was found. A lonely node's search is cut short,
  /// which keeps the whole linear in the map's size; its Voronoi neighbours stand in.
  Cost add_nearest(int from, int wanted, StopSearch& search, std::vector<Edge>& edges) const {
    constexpr double kPatience = 4;
    const double own_share = network_ ? 1 : floor_ / grid_->floor_cells();
    return search.from(from, kPatience * wanted * own_share / size(), [&](int node, Cost cost) {
      if (node == from) return true;
      edges.push_back({from, node, cost});
      return --wanted > 0;
    });
  }

  /// Hubs get a row each while there is room and time. One search serves the rest, in part.
  void add_hubs(std::span<const int> hubs, StopGraph& graph, const Budget& budget) const {
    const std::size_t most_rows = effort::most_hub_rows(size(), search_microseconds());
    graph.hub_numbers.assign(size(), kNone);
    std::vector<int> rest;
    for (const int hub : hubs) {
      if (graph.hub_numbers[hub] != kNone) continue;
      budget.report();
      if (graph.hub_rows.size() == most_rows || !budget.affords(search_seconds())) {
        rest.push_back(hub);
        continue;
      }
      graph.hub_numbers[hub] = static_cast<int>(graph.hub_rows.size());
      std::vector<Cost>& row = graph.hub_rows.emplace_back();
      for (const Neighbour& found : nearest_from({&hub, 1})) row.push_back(found.cost);
    }
    // A graph that is small enough to be stored is searched sooner than the map is.
    if (!rest.empty() && size() > effort::kMostStoredStops) graph.nearest_hubs = nearest_from(rest);
  }

  std::shared_ptr<const Grid> grid_;
  std::vector<Cell> cells_;
  Stops stops_;
  std::vector<int> regions_;
  double floor_ = 0;                      // The cells in the nodes' regions.
  std::unique_ptr<StopNetwork> network_;  // Null where the cells are searched.
  mutable std::optional<Voronoi> voronoi_;
  mutable std::optional<Borders> borders_;  // On the network.
};

}  // namespace

std::unique_ptr<Travel> grid_travel(std::shared_ptr<const Grid> grid, std::span<const Cell> cells) {
  const auto with_the_first = [&](Cell cell) {
    return grid->region(cell) == grid->region(cells.front());
  };
  if (grid->is_open() && std::ranges::all_of(cells, with_the_first)) {
    return point_travel(
        PointDistances(cells, grid->open_ground().moves, grid->units(), grid->properties()));
  }
  const double flood = effort::flood_microseconds(grid->floor_cells(), grid->directions(), false);
  const bool has_few = effort::are_few_for_subgoals(static_cast<double>(cells.size()), flood);
  const SubgoalGraph* subgoals = has_few ? SubgoalGraph::of(*grid) : nullptr;
  return searching_travel(std::move(grid), cells, subgoals);
}

std::unique_ptr<Travel> searching_travel(std::shared_ptr<const Grid> grid,
                                         std::span<const Cell> cells,
                                         const SubgoalGraph* subgoals) {
  return std::make_unique<GridTravel>(std::move(grid), cells, subgoals);
}

}  // namespace gridtour
