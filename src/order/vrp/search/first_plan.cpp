#include "order/vrp/search/first_plan.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "order/vrp/search/fragments.hpp"
#include "problem/evaluate.hpp"
#include "problem/hold.hpp"

namespace gridtour::vrp {
namespace {

/// The search for the least route length that all tasks can be split within ends at this precision.
constexpr Cost kLimitPrecision = 1000;

struct Region {
  std::vector<int> agents;
  int strongest = kNone;
  std::vector<int> tasks;
  std::vector<int> places;  ///< One for each task.
  bool has_depot = false;
};

std::map<int, Region> regions_of(const Problem& problem, std::span<const Surroundings> around) {
  std::map<int, Region> regions;
  const auto capacity = [&](int agent) { return problem.agents()[agent].capacity; };
  for (int agent = 0; agent < std::ssize(problem.agents()); ++agent) {
    Region& region = regions[problem.agents()[agent].region];
    region.agents.push_back(agent);
    if (region.strongest == kNone || capacity(agent) > capacity(region.strongest)) {
      region.strongest = agent;
    }
  }
  for (const int depot : problem.depots()) {
    const auto region = regions.find(around[depot].region);
    if (region != regions.end()) region->second.has_depot = true;
  }
  for (int task = 0; task < problem.tasks(); ++task) {
    const Load load = problem.loads()[task];
    for (const int node : problem.places(task)) {
      const auto found = regions.find(around[node].region);
      if (found == regions.end()) continue;
      Region& region = found->second;
      if (load > capacity(region.strongest) || (load > 0 && !region.has_depot)) continue;
      region.tasks.push_back(task);
      region.places.push_back(node);
      break;
    }
  }
  return regions;
}

struct Call {
  Visit visit;
  Load load = 0;
  bool begins_trip = false;
  int previous_node = kNone;
  Cost leg = 0;  ///< From `previous_node`.
};

/// One agent's route, as it grows.
class GrowingRoute {
 public:
  GrowingRoute(const CompiledAgent& agent, std::span<const Surroundings> around,
               const Measure& measure)
      : agent_(&agent),
        around_(around),
        measure_(&measure),
        here_(agent.start),
        hold_(agent.capacity) {}

  [[nodiscard]] bool can_carry(const Call& call) const {
    return Hold(agent_->capacity).fits(call.load);
  }

  /// A loop's closing leg, which may be slow to measure, is left out.
  [[nodiscard]] Cost length_with(const Call& call) const {
    const Surroundings& there = around_[call.visit.node];
    const bool loaded = call.load > 0 || (!hold_.is_empty() && !unloads_before(call));
    const Cost back =
        loaded ? there.to_depot + leg(there.depot, agent_->end) : leg(call.visit.node, agent_->end);
    return length_ + way_to(call) + back;
  }

  void add(const Call& call) {
    length_ += way_to(call);
    if (unloads_before(call)) unload();
    visits_.push_back(call.visit);
    here_ = call.visit.node;
    hold_.add(call.load);
  }

  Itinerary finish() {
    if (!hold_.is_empty()) unload();
    return std::move(visits_);
  }

 private:
  [[nodiscard]] Cost leg(int a, int b) const {
    return a == kNone || b == kNone ? 0 : (*measure_)(a, b);
  }
  [[nodiscard]] bool unloads_before(const Call& call) const {
    return !hold_.is_empty() && (call.begins_trip || !hold_.fits(call.load));
  }
  [[nodiscard]] Cost way_to(const Call& call) const {
    if (unloads_before(call)) {
      return around_[here_].to_depot + leg(around_[here_].depot, call.visit.node);
    }
    return here_ == call.previous_node ? call.leg : leg(here_, call.visit.node);
  }
  void unload() {
    visits_.push_back({kNone, around_[here_].depot});
    hold_.unload();
  }

  const CompiledAgent* agent_;
  std::span<const Surroundings> around_;
  const Measure* measure_;
  int here_;
  Hold hold_;
  Cost length_ = 0;
  Itinerary visits_;
};

/// A region's tasks in one order, with the trips that they fall into.
std::vector<Call> calls_of(const Problem& problem, Fragments& fragments, const Region& region) {
  const CompiledAgent& strongest = problem.agents()[region.strongest];
  const Problem fixed = problem.restrict(region.tasks, {strongest}, region.places);
  const bool several_trips = needs_several_trips(fixed, strongest.capacity);
  const int from = strongest.start != kNone ? strongest.start : fixed.place_nodes().front();
  std::vector<Call> calls;
  for (const auto& path : fragments.chain(fixed, strongest.capacity, from)) {
    for (const int k : path) {
      calls.push_back({{region.tasks[k], fixed.place_nodes()[k]},
                       fixed.loads()[k],
                       several_trips && k == path.front()});
    }
  }
  return calls;
}

/// Some agents, and the calls that they share.
struct Team {
  std::vector<int> agents;
  std::vector<Call> calls;
};

int strongest_of(const Problem& problem, std::span<const int> agents) {
  return std::ranges::max(agents, {}, [&](int agent) { return problem.agents()[agent].capacity; });
}

/// The agents of each start, with the tasks that are nearest to it. Empty if some have no start.
std::map<int, Region> by_nearest_start(const Problem& problem, std::span<const Surroundings> around,
                                       const Region& region) {
  std::map<int, Region> shares;
  for (const int agent : region.agents) {
    shares[problem.agents()[agent].start].agents.push_back(agent);
  }
  if (shares.contains(kNone)) return {};
  for (auto& [start, share] : shares) share.strongest = strongest_of(problem, share.agents);
  for (std::size_t k = 0; k < region.tasks.size(); ++k) {
    const int nearest = around[region.places[k]].agent;
    Region* share = &shares[problem.agents()[nearest == kNone ? region.strongest : nearest].start];
    if (!Hold(problem.agents()[share->strongest].capacity).fits(problem.loads()[region.tasks[k]])) {
      share = &shares[problem.agents()[region.strongest].start];
    }
    share->tasks.push_back(region.tasks[k]);
    share->places.push_back(region.places[k]);
  }
  return shares;
}

class Splitter {
 public:
  Splitter(const Problem& problem, std::span<const Surroundings> around, const Measure& measure,
           Team team)
      : problem_(problem),
        around_(around),
        measure_(measure),
        agents_(std::move(team.agents)),
        calls_(std::move(team.calls)) {
    const int strongest = strongest_of(problem, agents_);
    capacity_ = problem.agents()[strongest].capacity;
    several_trips_ = std::ranges::any_of(calls_, &Call::begins_trip);
    for (std::size_t k = 1; k < calls_.size(); ++k) {
      Call& call = calls_[k];
      if (call.begins_trip) continue;
      call.previous_node = calls_[k - 1].visit.node;
      call.leg = measure(call.previous_node, call.visit.node);
    }
    if (problem.objective() == Objective::longest) order_agents();
    strongest_ = std::ranges::find(agents_, strongest) - agents_.begin();
  }

  void split(Itineraries& plan) {
    if (problem_.objective() == Objective::total || agents_.size() == 1) {
      split_by_depot();
    } else {
      split_evenly();
    }
    for (std::size_t k = 0; k < agents_.size(); ++k) plan[agents_[k]] = routes_[k].finish();
  }

 private:
  /// By where the order of the tasks first passes their starts.
  void order_agents() {
    std::map<int, std::size_t> passed;
    for (std::size_t k = 0; k < calls_.size(); ++k) {
      const int agent = around_[calls_[k].visit.node].agent;
      if (agent != kNone) passed.try_emplace(problem_.agents()[agent].start, k);
    }
    std::ranges::stable_sort(agents_, {}, [&](int agent) {
      return passed.try_emplace(problem_.agents()[agent].start, calls_.size()).first->second;
    });
  }

  void clear_routes() {
    routes_.clear();
    for (const int agent : agents_) {
      routes_.emplace_back(problem_.agents()[agent], around_, measure_);
    }
  }

  /// Each trip goes to an agent that starts near its depot, or else to the last that took one.
  void split_by_depot() {
    clear_routes();
    std::map<int, std::size_t> keepers;
    for (std::size_t k = 0; k < agents_.size() && several_trips_; ++k) {
      const CompiledAgent& agent = problem_.agents()[agents_[k]];
      if (agent.capacity == capacity_) keepers.try_emplace(around_[agent.start].depot, k);
    }
    std::size_t taker = strongest_;
    for (const Call& call : calls_) {
      if (call.begins_trip) {
        taker = keepers.try_emplace(around_[call.visit.node].depot, taker).first->second;
      }
      routes_[taker].add(call);
    }
  }

  /// Each agent but the last takes tasks up to the limit. Returns the longest route's length.
  Cost split_within(Cost limit) {
    clear_routes();
    Cost longest = 0;
    std::size_t turn = 0;
    for (const Call& call : calls_) {
      while (turn + 1 < routes_.size() && routes_[turn].length_with(call) > limit) ++turn;
      GrowingRoute& route = routes_[routes_[turn].can_carry(call) ? turn : strongest_];
      longest = std::max(longest, route.length_with(call));
      route.add(call);
    }
    return longest;
  }

  void split_evenly() {
    Cost best_limit = kUnreachable;
    Cost best = split_within(best_limit);
    for (Cost low = 0, high = best; high - low > 1 + high / kLimitPrecision;) {
      const Cost limit = low + (high - low) / 2;
      const Cost longest = split_within(limit);
      (longest <= limit ? high : low) = limit;
      if (longest < best) std::tie(best, best_limit) = std::pair(longest, limit);
    }
    split_within(best_limit);
  }

  const Problem& problem_;
  std::span<const Surroundings> around_;
  const Measure& measure_;
  std::vector<int> agents_;
  std::vector<Call> calls_;
  std::size_t strongest_ = 0;  ///< An index into `agents_`, as into `routes_`.
  Load capacity_ = 0;
  bool several_trips_ = false;
  std::vector<GrowingRoute> routes_;
};

}  // namespace

Itineraries first_plan(const Problem& problem, const NeighbourLists& neighbours,
                       std::span<const Surroundings> around, const Measure& measure) {
  // Splitting one order among many starts makes long legs, which are slow to measure and to walk.
  constexpr std::size_t kMostStartsForOneOrder = 8;
  Fragments fragments(neighbours, around);
  const auto plan_into = [&](const Region& region, Itineraries& plan) {
    if (region.tasks.empty()) return;
    Splitter(problem, around, measure, {region.agents, calls_of(problem, fragments, region)})
        .split(plan);
  };
  Itineraries whole(problem.agents().size());
  Itineraries shared = whole;
  bool differ = false;
  for (const auto& [number, region] : regions_of(problem, around)) {
    const std::map<int, Region> shares = by_nearest_start(problem, around, region);
    const bool is_shared = shares.size() > 1;
    const bool is_whole =
        shares.size() <= kMostStartsForOneOrder || problem.objective() == Objective::total;
    if (is_whole) plan_into(region, whole);
    if (is_shared) {
      for (const auto& [start, share] : shares) plan_into(share, shared);
    }
    for (const int agent : region.agents) {
      if (!is_whole) whole[agent] = shared[agent];
      if (!is_shared) shared[agent] = whole[agent];
    }
    differ = differ || (is_whole && is_shared);
  }
  const auto score = [&](const Itineraries& plan) {
    return evaluate(problem, plan, measure).score;
  };
  return differ && score(shared) < score(whole) ? shared : whole;
}

}  // namespace gridtour::vrp
