#include "motion/traffic/reservations.hpp"

#include <algorithm>

namespace gridtour::traffic {
namespace {

template <class Visit>
void for_each_stay(int agent, const TimedPath& path, Visit visit) {
  for (int from = 0, to = 0; to <= path.ticks(); ++to) {
    const bool is_last = to == path.ticks();
    if (!is_last && path.cells[to + 1] == path.cells[to]) continue;
    visit(path.cells[to],
          Stay{from, is_last ? kForever : to, agent, is_last ? kNone : path.cells[to + 1]});
    from = to + 1;
  }
}

template <class Stays>
auto first_until(Stays& stays, int tick) {
  return std::ranges::lower_bound(stays, tick, {}, &Stay::to);
}

}  // namespace

void Reservations::add(int agent, const TimedPath& path) {
  for_each_stay(agent, path, [&](int cell, const Stay& stay) {
    stays_[cell].insert(first_until(stays_[cell], stay.to), stay);
  });
}

void Reservations::remove(int agent, const TimedPath& path) {
  for_each_stay(agent, path, [&](int cell, const Stay& stay) {
    std::vector<Stay>& stays = stays_[cell];
    stays.erase(std::ranges::find(first_until(stays, stay.to), stays.end(), agent, &Stay::agent));
  });
}

int Reservations::swapper(int from, int to, int tick) const {
  const std::vector<Stay>& stays = stays_[to];
  for (auto stay = first_until(stays, tick - 1); stay != stays.end() && stay->to == tick - 1;
       ++stay) {
    if (stay->next == from) return stay->agent;
  }
  return kNone;
}

void Reservations::list_blockers(int from, int to, int tick, std::vector<int>& agents) const {
  const std::span<const Stay> stays = blocking(to);
  if (const auto stay = first_until(stays, tick); stay != stays.end() && stay->from <= tick) {
    agents.push_back(stay->agent);
  }
  // Between two docks, several may come the other way at once.
  const std::vector<Stay>& all = stays_[to];
  for (auto stay = first_until(all, tick - 1); stay != all.end() && stay->to == tick - 1; ++stay) {
    if (stay->next == from) agents.push_back(stay->agent);
  }
}

void Reservations::list_blockers(const TimedPath& path, std::vector<int>& agents) const {
  for (int tick = 1; tick <= path.ticks(); ++tick) {
    list_blockers(path.cells[tick - 1], path.cells[tick], tick, agents);
  }
  list_later(path.cells.back(), path.ticks(), agents);
}

void Reservations::list_later(int cell, int tick, std::vector<int>& agents) const {
  const std::span<const Stay> stays = blocking(cell);
  for (auto stay = first_until(stays, tick); stay != stays.end(); ++stay)
    agents.push_back(stay->agent);
}

}  // namespace gridtour::traffic
