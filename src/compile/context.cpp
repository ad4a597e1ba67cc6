#include "compile/context.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>

#include <algorithm>

#include "compile/terms.hpp"
#include "travel/grid/grid_travel.hpp"
#include "travel/matrix/matrix_travel.hpp"
#include "travel/points/point_travel.hpp"

namespace gridtour {
namespace {

constexpr double kUnnoticedRounding = 1e-6;

int matrix_row(const CompiledJob& compiled, int node) {
  return static_cast<int>(compiled.position_of(node).x);
}

/// A grid's units are shared by all jobs on it, so a job of very many long legs may not fit them.
void require_room(const Job& job, const Grid& grid, const Travel& travel,
                  const ProblemDraft& problem) {
  constexpr double kRoom = 0x1p57;
  // On one-way floor, or under rules, each task may take a lap of its own.
  const bool is_one_way = !grid.properties().symmetric;
  const auto legs = static_cast<double>(
      problem.agents.size() + (problem.depots.empty() && !is_one_way && !has_target_rules(job)
                                   ? 0
                                   : 2 * problem.loads.size()));
  if (legs < 2 || legs * static_cast<double>(grid.dearest_step()) * grid.spots() <= kRoom) return;
  const int hub = problem.depots.empty() ? 0 : problem.depots.front();
  Cost farthest = 0;
  for (const Neighbour& nearest : travel.nearest_from({&hub, 1})) {
    if (nearest.node != kNone) farthest = std::max(farthest, nearest.cost);
  }
  if (is_one_way) {
    for (const Neighbour& nearest : travel.nearest_to({&hub, 1})) {
      if (nearest.node != kNone) farthest = std::max(farthest, nearest.cost);
    }
  }
  if (legs * static_cast<double>(farthest) <= kRoom) return;
  throw InputError(fmt::format(
      "{} legs of up to {:g} are past the limit of {:g} in all on this map", legs,
      static_cast<double>(farthest) / grid.units().per_length, kRoom / grid.units().per_length));
}

}  // namespace

Context::Context(const Job& job, CompiledJob& compiled) : job_(job), compiled_(compiled) {
  if (compiled.map) {
    grid_ = grid_of(job, *compiled.map);
    travel_ = grid_travel(grid_, compiled.cells);
    require_room(job, *grid_, *travel_, compiled.draft);
    if (grid_->rounding() > kUnnoticedRounding) {
      warn(
          fmt::format("the map's costs span so wide a range that the cheapest are rounded by up to "
                      "{:.2g}%, and paths may be that much too long; make the dearest cells walls",
                      100 * grid_->rounding()));
    }
  } else if (job.matrix) {
    std::vector<int> rows(compiled.nodes);
    for (int node = 0; node < compiled.nodes; ++node) rows[node] = matrix_row(compiled, node);
    travel_ = matrix_travel(*job.matrix, rows, horizon_of(job) / scale());
  } else {
    const int trips = compiled.draft.tasks() + static_cast<int>(compiled.draft.agents.size());
    travel_ = point_travel(points_.emplace(compiled.coordinates, compiled.dimensions, job.metric,
                                           trips, horizon_of(job) / scale()));
  }
  const RuleSource source{job, 1 / to_plan_units(1)};
  add_terms(source, compiled.draft);
  problem_ = std::make_shared<const Problem>(std::move(compiled.draft), travel_->properties(),
                                             rules_of(source));
}

Context Context::with(Problem problem) const {
  Context other = *this;
  other.problem_ = std::make_shared<const Problem>(std::move(problem));
  return other;
}

Context Context::on_two_way() const {
  Context other = *this;
  other.travel_ = travel_->two_way();
  other.problem_ =
      std::make_shared<const Problem>(problem_->on_two_way(other.travel_->properties()));
  if (grid_) other.grid_ = {grid_, &grid_->two_way()};
  return other;
}

std::shared_ptr<const Travel> Context::travel_among(std::span<const int> nodes) const {
  const auto count = static_cast<int>(nodes.size());
  if (count == travel_->size() && std::ranges::is_sorted(nodes)) return travel_;
  if (compiled_.map) {
    std::vector<Cell> cells;
    for (const int node : nodes) cells.push_back(compiled_.cells[node]);
    return grid_travel(grid_, cells);
  }
  if (points_) return point_travel(points_->among(nodes));
  const CostMatrix all = travel_->matrix({}).value_or(CostMatrix(0));
  const auto cost = [&](int a, int b) { return all(nodes[a], nodes[b]); };
  return matrix_travel(CostMatrix::filled_each_way(count, cost), *travel_);
}

double Context::length(int from, int to) const {
  if (points_) return points_->length(from, to);
  const auto row = static_cast<std::size_t>(matrix_row(compiled_, from));
  const auto column = static_cast<std::size_t>(matrix_row(compiled_, to));
  return row == column ? 0 : job_.matrix->entries[row * job_.matrix->size + column];
}

double Context::scale() const {
  return (compiled_.map ? compiled_.map->resolution() : 1) * job_.cell_size.value_or(1);
}

}  // namespace gridtour
