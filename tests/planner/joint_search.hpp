// The slow and obvious optimum under `avoid`: Dijkstra's search over all agents' cells at once.
#pragma once

#include <gridtour/job.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <queue>
#include <utility>
#include <variant>
#include <vector>

namespace gridtour::oracle {

/// For up to three agents, each with its own start and end, on up to 16 cells. There are up to
/// three targets, with a service of 0 or 1; under `longest` it must be 0.
class JointSearch {
 public:
  explicit JointSearch(const Job& job)
      : job_(job), map_(job.map.value()), agents_(static_cast<int>(job.agents.size())) {
    for (int agent = 0; agent < agents_; ++agent) {
      const End end = job.agents[agent].end.value();
      first_.cells[agent] = cell_of(std::get<Position>(job.agents[agent].start.value()));
      ends_[agent] = end.kind == End::Kind::place   ? cell_of(std::get<Position>(end.place))
                     : end.kind == End::Kind::start ? first_.cells[agent]
                                                    : -1;
    }
    for (int cell = 0; cell < map_.width() * map_.height(); ++cell) {
      is_dock_.push_back(std::ranges::count(first_.cells, cell) > 1 ||
                         std::ranges::count(ends_, cell) > 1);
      steps_.push_back(steps_from({cell % map_.width(), cell / map_.width()}));
    }
  }

  /// Nothing if there is no plan.
  std::optional<int> optimum() {
    reach(first_, 0);
    while (!queue_.empty()) {
      const auto [cost, index] = queue_.top();
      queue_.pop();
      const State state = states_[index];
      if (is_settled_[state.key()]) continue;
      is_settled_[state.key()] = true;
      if (state.done + 1 == 1 << agents_ && state.served + 1 == 1 << job_.targets.size())
        return cost;
      expand(state, cost);
    }
    return std::nullopt;
  }

 private:
  struct State {
    std::array<int, 3> cells{-1, -1, -1};
    int done = 0;  ///< The agents that stay for ever from now on, as bits.
    int served = 0;

    [[nodiscard]] bool is_done(int agent) const { return (done >> agent & 1) != 0; }
    [[nodiscard]] int key() const {
      return (cells[0] & 15) | (cells[1] & 15) << 4 | (cells[2] & 15) << 8 | done << 12 |
             served << 15;
    }
  };

  [[nodiscard]] int cell_of(const Position& at) const {
    return static_cast<int>(at.y * map_.width() + at.x);
  }

  /// Staying is one of them.
  [[nodiscard]] std::vector<int> steps_from(Cell from) const {
    constexpr std::array<std::pair<Cell, Arrow>, 4> kBarredBy{{{{1, 0}, Arrow::left},
                                                               {{-1, 0}, Arrow::right},
                                                               {{0, 1}, Arrow::up},
                                                               {{0, -1}, Arrow::down}}};
    std::vector<int> cells{static_cast<int>(map_.index_of(from))};
    for (const auto& [move, arrow] : kBarredBy) {
      const Cell to{from.x + move.x, from.y + move.y};
      if (map_.is_floor(to) && map_.arrow(from) != arrow && map_.arrow(to) != arrow)
        cells.push_back(static_cast<int>(map_.index_of(to)));
    }
    return cells;
  }

  void reach(const State& state, int cost) {
    int& known = costs_[state.key()];
    if (known >= 0 && known <= cost) return;
    known = cost;
    queue_.emplace(cost, states_.size());
    states_.push_back(state);
  }

  /// Calls `visit` with the state after each service that the agent can do where it stands.
  template <class Visit>
  void for_each_service(const State& state, int agent, const Visit& visit) const {
    for (std::size_t target = 0; target < job_.targets.size(); ++target) {
      State next = state;
      next.served |= 1 << target;
      if (next.served != state.served && cell_of(job_.targets[target].at) == state.cells[agent])
        visit(next);
    }
  }

  void expand(const State& state, int cost) {
    for (int agent = 0; agent < agents_; ++agent) {
      if (state.is_done(agent)) continue;
      if (ends_[agent] < 0 || ends_[agent] == state.cells[agent])
        reach({state.cells, state.done | 1 << agent, state.served}, cost);
      if (!job_.service)
        for_each_service(state, agent, [&](const State& next) { reach(next, cost); });
    }
    play_tick(state, state, 0, cost + (job_.objective == Objective::total ? 0 : 1));
  }

  /// Chooses what this agent and the later ones do in one tick.
  void play_tick(const State& before, State now, int agent, int cost) {
    if (agent == agents_) return reach(now, cost);
    const int from = before.cells[agent];
    for (const int to : steps_[from]) {
      if (to != from && before.is_done(agent)) continue;
      bool collides = false;
      for (int other = 0; other < agent; ++other) {
        const bool swaps = to != from && now.cells[other] == from && before.cells[other] == to;
        collides = collides || swaps || (now.cells[other] == to && !is_dock_[to]);
      }
      if (collides) continue;
      now.cells[agent] = to;
      const bool pays = job_.objective == Objective::total && !before.is_done(agent);
      play_tick(before, now, agent + 1, cost + (pays ? 1 : 0));
      if (to != from || before.is_done(agent) || !job_.service) continue;
      for_each_service(now, agent,
                       [&](const State& next) { play_tick(before, next, agent + 1, cost); });
    }
  }

  static constexpr int kKeys = 1 << 18;
  using Entry = std::pair<int, std::size_t>;

  const Job& job_;
  const Map& map_;
  int agents_;
  State first_;
  std::array<int, 3> ends_{-1, -1, -1};
  std::vector<bool> is_dock_;
  std::vector<std::vector<int>> steps_;
  std::vector<State> states_;
  std::vector<int> costs_ = std::vector<int>(kKeys, -1);
  std::vector<bool> is_settled_ = std::vector<bool>(kKeys);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace gridtour::oracle
