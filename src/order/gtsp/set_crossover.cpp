#include "order/gtsp/set_crossover.hpp"

#include <algorithm>
#include <utility>

namespace gridtour::gtsp {
namespace {

template <class Visit>
void for_each_in_loop(const SetLinks& links, int first, Visit&& visit) {
  int previous = links[first][1];
  int set = first;
  do {
    visit(set);
    previous = std::exchange(set, links[set][links[set][0] == previous ? 1 : 0]);
  } while (set != first);
}

std::vector<int> place_in_each_set(const SetProblem& problem, const SetTour& tour) {
  std::vector<int> places(tour.places.size());
  for (const int place : tour.places) places[problem.set_of(place)] = place;
  return places;
}

}  // namespace

SetLinks links_of(const SetProblem& problem, const SetTour& tour) {
  SetLinks links(tour.places.size());
  int previous = problem.set_of(tour.places.back());
  for (const int place : tour.places) {
    const int set = problem.set_of(place);
    links[set][0] = previous;
    links[std::exchange(previous, set)][1] = set;
  }
  return links;
}

std::vector<SetTour> SetCrossover::children(const SetTour& first, const SetTour& second, int most,
                                            Random& random) {
  const SetLinks first_links = links_of(problem_, first);
  const std::vector<int> first_places = place_in_each_set(problem_, first);
  const std::vector<int> second_places = place_in_each_set(problem_, second);
  std::vector<std::vector<int>> cycles =
      alternating_cycles(first_links, links_of(problem_, second), random);
  random.shuffle(cycles);
  cycles.resize(std::min<std::size_t>(most, cycles.size()));
  std::vector<SetTour> children;
  for (const std::vector<int>& cycle : cycles) {
    links_ = first_links;
    places_ = first_places;
    changed_.clear();
    for (std::size_t k = 0; k < cycle.size(); k += 2) {
      replace_link(cycle[k], cycle[k + 1], cycle[(k + cycle.size() - 1) % cycle.size()]);
      replace_link(cycle[k + 1], cycle[k], cycle[(k + 2) % cycle.size()]);
    }
    for (const int set : cycle) places_[set] = second_places[set];
    while (join_a_loop()) {
    }
    std::vector<int> order;
    order.reserve(places_.size());
    for_each_in_loop(links_, 0, [&](int set) { order.push_back(places_[set]); });
    children.push_back(improver_.improved(std::move(order), changed_));
  }
  return children;
}

std::vector<std::vector<int>> SetCrossover::alternating_cycles(SetLinks first, SetLinks second,
                                                               Random& random) const {
  for (int set = 0; set < problem_.sets(); ++set) {
    for (int& mine : first[set]) {
      for (int& theirs : second[set]) {
        if (mine == theirs) mine = theirs = kNone;
      }
    }
  }
  const auto take_edge = [&](SetLinks& links, int set) {
    int side = random.below(2);
    if (links[set][side] == kNone) side = 1 - side;
    const int other = std::exchange(links[set][side], kNone);
    if (other != kNone) links[other][links[other][0] == set ? 0 : 1] = kNone;
    return other;
  };
  std::vector<std::vector<int>> cycles;
  // Where the walk has left each set by an edge of the first tour, and by one of the second.
  std::vector<std::array<int, 2>> left_at(problem_.sets(), {kNone, kNone});
  std::vector<int> walk;
  for (int start = 0; start < problem_.sets(); ++start) {
    walk.clear();
    for (int set = start; set != kNone;) {
      const int turn = static_cast<int>(walk.size() % 2);
      if (const int begin = left_at[set][turn]; begin != kNone) {
        std::vector<int>& cycle = cycles.emplace_back(walk.begin() + begin, walk.end());
        std::rotate(cycle.begin(), cycle.begin() + turn, cycle.end());
        for (; std::ssize(walk) > begin; walk.pop_back()) {
          left_at[walk.back()][(walk.size() - 1) % 2] = kNone;
        }
      }
      const int next = take_edge(turn == 0 ? first : second, set);
      if (next != kNone) left_at[set][turn] = static_cast<int>(walk.size());
      walk.push_back(std::exchange(set, next));
    }
  }
  return cycles;
}

void SetCrossover::replace_link(int set, int old, int added) {
  links_[set][links_[set][0] == old ? 0 : 1] = added;
  changed_.push_back(set);
}

bool SetCrossover::join_a_loop() {
  const int sets = problem_.sets();
  loops_.assign(sets, kNone);
  std::pair smallest(sets, 0);
  for (int first = 0; first < sets; ++first) {
    if (loops_[first] != kNone) continue;
    int size = 0;
    for_each_in_loop(links_, first, [&](int set) {
      loops_[set] = first;
      ++size;
    });
    smallest = std::min(smallest, {size, first});
  }
  if (smallest.first == sets) return false;

  // The edges a-b and c-d become a-c and b-d.
  Cost least = kUnreachable;
  std::array<int, 4> best{};
  const auto consider = [&](int a, int c) {
    if (loops_[c] == smallest.second) return;
    for (const int b : links_[a]) {
      for (const int d : links_[c]) {
        const Cost added = cost(a, c) + cost(b, d) - cost(a, b) - cost(c, d);
        if (added >= least) continue;
        least = added;
        best = {a, b, c, d};
      }
    }
  };
  for_each_in_loop(links_, smallest.second, [&](int set) {
    for (const int near : problem_.near(places_[set])) consider(set, problem_.set_of(near));
  });
  for (int other = 0; least == kUnreachable && other < sets; ++other) {
    for_each_in_loop(links_, smallest.second, [&](int set) { consider(set, other); });
  }
  const auto [a, b, c, d] = best;
  replace_link(a, b, c);
  replace_link(b, a, d);
  replace_link(c, d, a);
  replace_link(d, c, b);
  return true;
}

}  // namespace gridtour::gtsp
