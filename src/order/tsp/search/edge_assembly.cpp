#include "order/tsp/search/edge_assembly.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gridtour {
namespace {

/// Lists the edge, or cancels it where the opposite list has it.
void note(const Edge& edge, std::vector<Edge>& list, std::vector<Edge>& opposite) {
  const auto same = std::ranges::find_if(opposite, [&](const Edge& other) {
    return std::minmax(other.a, other.b) == std::minmax(edge.a, edge.b);
  });
  if (same == opposite.end()) {
    list.push_back(edge);
  } else {
    opposite.erase(same);
  }
}

}  // namespace

EdgeCensus::EdgeCensus(const std::vector<Member>& members) : tallies_(members[0].links.size()) {
  for (const Member& member : members) {
    for (int node = 0; node < member.order.size(); ++node) {
      for (const int other : member.links[node].nodes) {
        if (node < other) add({node, other}, 1);
      }
    }
  }
  const auto spread = [](double count) { return count > 0 ? count * std::log(count) : 0; };
  for (int count = 0; count <= std::ssize(members); ++count) {
    losses_.push_back(spread(count + 1) - spread(count));
  }
}

void EdgeCensus::add(const Edge& edge, int count) {
  std::vector<Tally>& tallies = tallies_[std::min(edge.a, edge.b)];
  const int node = std::max(edge.a, edge.b);
  const auto tally = std::ranges::find(tallies, node, &Tally::node);
  if (tally == tallies.end()) {
    tallies.push_back({node, count});
  } else if ((tally->count += count) == 0) {
    tallies.erase(tally);
  }
}

int EdgeCensus::count(const Edge& edge) const {
  const std::vector<Tally>& tallies = tallies_[std::min(edge.a, edge.b)];
  const auto tally = std::ranges::find(tallies, std::max(edge.a, edge.b), &Tally::node);
  return tally == tallies.end() ? 0 : tally->count;
}

void EdgeCensus::update(const Change& change) {
  for (const Edge& edge : change.added) add(edge, 1);
  for (const Edge& edge : change.removed) add(edge, -1);
}

double EdgeCensus::variety_gain(const Change& change) const {
  double gain = 0;
  for (const Edge& edge : change.removed) gain += losses_[std::max(0, count(edge) - 1)];
  for (const Edge& edge : change.added) gain -= losses_[count(edge)];
  return gain;
}

EdgeAssembler::EdgeAssembler(Improver& improver, const EdgeCensus& census, int size)
    : improver_(improver),
      census_(census),
      unused_(size),
      places_(size, {kNone, kNone}),
      marks_(size) {}

int EdgeAssembler::cross(Member& member, const Member& donor, double temperature, Random& random) {
  changed_.clear();
  find_cycles(member, donor, random);
  random.shuffle(cycles_);
  for (const auto& [begin, end] : cycles_) {
    try_cycle(member, donor, {cycle_nodes_.data() + begin, cycle_nodes_.data() + end}, temperature);
  }
  return static_cast<int>(cycle_nodes_.size() / 2);
}

// A random trail takes the two tours' edges by turns, and sheds a cycle whenever it meets itself.
void EdgeAssembler::find_cycles(const Member& member, const Member& donor, Random& random) {
  differing_.clear();
  cycles_.clear();
  cycle_nodes_.clear();
  for (int node = 0; node < member.order.size(); ++node) {
    const Links& own = member.links[node];
    const Links& other = donor.links[node];
    const bool same_sum = (own.nodes[0] ^ own.nodes[1]) == (other.nodes[0] ^ other.nodes[1]);
    const bool is_first = own.nodes[0] == other.nodes[0];
    const bool is_second = own.nodes[0] == other.nodes[1];
    if (same_sum & (is_first | is_second)) continue;
    differing_.push_back(node);
    for (const int side : {0, 1}) {
      unused_[node][0][side] = other.has(own.nodes[side]) ? kNone : own.nodes[side];
      unused_[node][1][side] = own.has(other.nodes[side]) ? kNone : other.nodes[side];
    }
  }

  const auto take_edge = [&](int node, std::size_t parent) {
    std::array<int, 2>& edges = unused_[node][parent];
    int side = static_cast<int>(edges[0] == kNone);
    if (edges[0] != kNone && edges[1] != kNone) side = random.below(2);
    const int next = std::exchange(edges[side], kNone);
    std::array<int, 2>& back = unused_[next][parent];
    back[static_cast<int>(back[1] == node)] = kNone;
    return next;
  };
  for (const int start : differing_) {
    trail_.assign(1, start);
    places_[start][0] = 0;
    while (trail_.size() > 1 || unused_[start][0] != std::array{kNone, kNone}) {
      const int next = take_edge(trail_.back(), (trail_.size() - 1) % 2);
      int& place = places_[next][trail_.size() % 2];
      if (place == kNone) {
        place = static_cast<int>(trail_.size());
        trail_.push_back(next);
        continue;
      }
      const auto begin = static_cast<int>(cycle_nodes_.size());
      cycle_nodes_.insert(cycle_nodes_.end(), trail_.begin() + place + place % 2, trail_.end());
      if (place % 2 == 1) cycle_nodes_.push_back(next);
      cycles_.emplace_back(begin, static_cast<int>(cycle_nodes_.size()));
      for (; std::ssize(trail_) > place + 1; trail_.pop_back()) {
        places_[trail_.back()][(trail_.size() - 1) % 2] = kNone;
      }
    }
    places_[start][0] = kNone;
  }
}

void EdgeAssembler::try_cycle(Member& member, const Member& donor, std::span<const int> cycle,
                              double temperature) {
  change_.clear();
  for (std::size_t k = 0; k < cycle.size(); k += 2) {
    const int node = cycle[k + 1];
    const int next = cycle[k + 2 < cycle.size() ? k + 2 : 0];
    // An earlier cycle's patch may have changed these edges.
    if (!member.links[node].has(cycle[k]) || member.links[node].has(next)) return;
    change_.removed.push_back({node, cycle[k], member.links[node].weight_to(cycle[k])});
    change_.added.push_back({node, next, donor.links[node].weight_to(next)});
    change_.gain += change_.removed.back().cost - change_.added.back().cost;
  }
  // Lost variety must be paid for, but gained variety buys no longer tour.
  const auto bonus = [&] {
    return static_cast<Cost>(temperature * std::min(0.0, census_.variety_gain(change_)));
  };
  if (change_.gain < 0) return;
  const Cost allowance = bonus();
  if (change_.gain + allowance < 0) return;

  relink(member.links, change_.removed, change_.added);
  if (!patch_subtours(member, allowance) || change_.gain + bonus() < 0 || change_.added.empty()) {
    relink(member.links, change_.added, change_.removed);
    return;
  }
  member.order.apply(change_);
  member.cost -= change_.gain;
  changed_.removed.insert(changed_.removed.end(), change_.removed.begin(), change_.removed.end());
  changed_.added.insert(changed_.added.end(), change_.added.begin(), change_.added.end());
}

bool EdgeAssembler::patch_subtours(Member& member, Cost allowance) {
  constexpr int kLargestSubtour = 3000;  // Patching a larger one takes too long for what it gains.
  member.order.find_subtours(change_, subtours_);
  subtours_.pop_back();
  if (!subtours_.empty() && subtours_.back().size > kLargestSubtour) return false;
  for (const TourOrder::Subtour& subtour : subtours_) {
    walk_from(member.links, subtour.node, subtour_);
    ++mark_;
    for (const int node : subtour_) marks_[node] = mark_;
    const Patch patch =
        improver_.cheapest_patch(member.links, subtour_, marks_, change_.gain + allowance + 1);
    if (patch.cost == kUnreachable) return false;
    relink(member.links, patch.removed, patch.added);
    for (const Edge& edge : patch.removed) note(edge, change_.removed, change_.added);
    for (const Edge& edge : patch.added) note(edge, change_.added, change_.removed);
    change_.gain -= patch.cost;
  }
  return true;
}

}  // namespace gridtour
