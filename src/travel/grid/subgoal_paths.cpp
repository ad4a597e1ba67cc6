#include "travel/grid/subgoal_paths.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace gridtour {
namespace {

struct Run {
  int direction = 0;
  int length = 0;
};

int sign_of(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

Run run_of(const Grid& grid, Cell delta, int length) {
  for (int direction = 0; direction < grid.directions(); ++direction) {
    if (grid.delta(direction) == delta) return {direction, length};
  }
  return {};
}

/// The two kinds of step that a shortest path on open ground is made of.
std::pair<Run, Run> runs_between(const Grid& grid, Cell from, Cell to) {
  const Cell sign{sign_of(to.x - from.x), sign_of(to.y - from.y)};
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  if (grid.directions() == 4) {
    return {run_of(grid, {sign.x, 0}, across), run_of(grid, {0, sign.y}, down)};
  }
  return {run_of(grid, across > down ? Cell{sign.x, 0} : Cell{0, sign.y}, std::abs(across - down)),
          run_of(grid, sign, std::min(across, down))};
}

bool is_free(const Grid& grid, Cell from, Run first, Run second) {
  int spot = grid.spot_of(from);
  for (const Run run : {first, second}) {
    for (int k = 0; k < run.length; ++k, spot += grid.offset(run.direction)) {
      if (!grid.can_step(spot, run.direction)) return false;
    }
  }
  return true;
}

}  // namespace

Steps SubgoalPaths::path(Cell from, Cell to) {
  Steps steps;
  if (add_two_runs(from, to, steps)) return steps;
  std::vector<Cell> corners = corners_between(from, to);
  for (; !corners.empty(); corners.pop_back()) {
    add_direct(std::exchange(from, corners.back()), corners.back(), steps);
  }
  add_direct(from, to, steps);
  return steps;
}

std::vector<Cell> SubgoalPaths::corners_between(Cell from, Cell to) {
  if (graph_.is_in_sight(from, to)) return {};
  const OpenGround& apart = grid_.open_ground();
  VertexQueue& queue = *queue_;
  queue.clear(graph_.size());
  const auto reach = [&](int vertex, Cost cost, int previous) {
    if (cost >= queue.cost(vertex)) return;
    queue.push(vertex, cost, cost + apart(graph_.cell(vertex), to), previous);
  };
  graph_.clear_ground().scan(graph_.floor(), from, true, [&](Cell corner) {
    reach(graph_.vertex_at(corner), apart(from, corner), kNone);
  });
  lasts_.clear();
  graph_.clear_ground().scan(graph_.floor(), to, true,
                             [&](Cell corner) { lasts_.push_back(graph_.vertex_at(corner)); });
  std::ranges::sort(lasts_);

  while (true) {
    const auto [key, vertex] = queue.pop();
    const Cost cost = queue.cost(vertex);
    if (key != cost + apart(graph_.cell(vertex), to)) continue;
    if (std::ranges::binary_search(lasts_, vertex)) {
      std::vector<Cell> corners;
      for (int at = vertex; at != kNone; at = queue.tag(at)) corners.push_back(graph_.cell(at));
      return corners;
    }
    for (const auto& arc : graph_.arcs()[vertex]) reach(arc.to, cost + arc.cost, vertex);
  }
}

bool SubgoalPaths::add_two_runs(Cell from, Cell to, Steps& steps) const {
  auto [first, second] = runs_between(grid_, from, to);
  if (!steps.empty() && steps.back() == second.direction) std::swap(first, second);
  if (!is_free(grid_, from, first, second)) {
    std::swap(first, second);
    if (!is_free(grid_, from, first, second)) return false;
  }
  steps.insert(steps.end(), first.length, static_cast<std::uint8_t>(first.direction));
  steps.insert(steps.end(), second.length, static_cast<std::uint8_t>(second.direction));
  return true;
}

// Under `four`, the path that goes diagonally first is halved until each part has room to turn.
void SubgoalPaths::add_direct(Cell from, Cell to, Steps& steps) const {
  if (add_two_runs(from, to, steps)) return;
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  const int diagonal = across == down ? across / 2 : std::min(across, down);
  const Cell middle{from.x + diagonal * sign_of(to.x - from.x),
                    from.y + diagonal * sign_of(to.y - from.y)};
  add_direct(from, middle, steps);
  add_direct(middle, to, steps);
}

}  // namespace gridtour
