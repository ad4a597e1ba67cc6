#include "order/vrp/exact/exact_trips.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <tuple>

#include "order/vrp/exact/subset_paths.hpp"
#include "problem/effort.hpp"

namespace gridtour {
namespace {

using vrp::Subset;
using vrp::SubsetPaths;

/// A cost for each subset of the tasks.
using SubsetCosts = std::vector<Cost>;

constexpr Subset kSubsetsBetweenChecks = 256;

auto kind_of(const CompiledAgent& agent) {
  return std::tuple(agent.start, agent.end, agent.loops, agent.capacity, agent.region);
}

std::vector<int> tasks_in(Subset subset) {
  std::vector<int> tasks;
  for (int task = 0; subset >> task != 0; ++task) {
    if ((subset >> task & 1) != 0) tasks.push_back(task);
  }
  return tasks;
}

/// A loop through a node is a route from that node back to it.
CompiledAgent anchored(const CompiledAgent& agent, int node) {
  return {.start = node,
          .end = node,
          .capacity = agent.capacity,
          .region = agent.region,
          .number = agent.number};
}

class ExactTrips {
 public:
  ExactTrips(const Problem& problem, const CostMatrix& matrix, const Budget& budget)
      : problem_(problem), matrix_(matrix), budget_(budget), all_((1U << problem.tasks()) - 1) {}

  std::optional<Solution> solve() {
    std::vector<Subset> shares{all_};
    if (problem_.agents().size() > 1 || may_leave_out_) shares = share_out();
    Solution solution{{}, 0, 0};
    for (std::size_t k = 0; k < shares.size() && !stopped_; ++k) {
      PricedItinerary route = best_route(problem_.agents()[k], tasks_in(shares[k]));
      solution.bound = problem_.objective() == Objective::total
                           ? solution.bound + route.cost
                           : std::max(solution.bound, route.cost);
      *solution.most_served += std::popcount(shares[k]);
      solution.itineraries.push_back(std::move(route.itinerary));
    }
    if (stopped_) return std::nullopt;
    return solution;
  }

 private:
  struct PricedItinerary {
    Cost cost = kUnreachable;
    Itinerary itinerary{};
  };

  bool fill(SubsetPaths& paths) {
    stopped_ = stopped_ || !paths.fill(budget_);
    return !stopped_;
  }

  PricedItinerary best_path(const CompiledAgent& agent, std::span<const int> tasks) {
    SubsetPaths paths(problem_, matrix_, agent, tasks);
    if (!fill(paths)) return {};
    const Subset all = (1U << tasks.size()) - 1;
    if (paths.cost(all) >= kUnreachable) return {};
    return {paths.cost(all), paths.itinerary(all)};
  }

  PricedItinerary best_route(const CompiledAgent& agent, std::vector<int> tasks) {
    if (!agent.loops || tasks.empty()) return best_path(agent, tasks);
    const auto fewest =
        std::ranges::min_element(tasks, {}, [&](int task) { return problem_.places(task).size(); });
    const int anchor = *fewest;
    tasks.erase(fewest);
    PricedItinerary best;
    for (const int node : problem_.places(anchor)) {
      if (problem_.regions()[node] != agent.region) continue;
      PricedItinerary route = best_path(anchored(agent, node), tasks);
      route.itinerary.insert(route.itinerary.begin(), {anchor, node});
      if (route.cost < best.cost) best = std::move(route);
    }
    return best;
  }

  /// Lowers the cost of `with` and each subset of `among`, which is all the tasks below some task.
  void price_subsets(const CompiledAgent& agent, Subset among, Subset with, SubsetCosts& costs) {
    SubsetPaths paths(problem_, matrix_, agent, tasks_in(among));
    if (!fill(paths)) return;
    for (Subset subset = 0; subset <= among; ++subset) {
      costs[subset | with] = std::min(costs[subset | with], paths.cost(subset));
    }
  }

  const SubsetCosts& costs_of(const CompiledAgent& agent) {
    SubsetCosts& costs = costs_[kind_of(agent)];
    if (!costs.empty()) return costs;
    costs.assign(all_ + 1, kUnreachable);
    if (!agent.loops) {
      price_subsets(agent, all_, 0, costs);
      return costs;
    }
    costs[0] = 0;
    for (int last = 0; last < problem_.tasks(); ++last) {
      for (const int node : problem_.places(last)) {
        if (problem_.regions()[node] != agent.region) continue;
        price_subsets(anchored(agent, node), (1U << last) - 1, 1U << last, costs);
      }
    }
    return costs;
  }

  /// Entry k is the best that agents 0 to k can do. For the last, only the full set is priced,
  /// unless tasks may be left out.
  template <class Join>
  std::vector<SubsetCosts> join_agents(Cost longest, Join join) {
    std::vector<SubsetCosts> teams;
    for (const CompiledAgent& agent : problem_.agents()) {
      SubsetCosts own = costs_of(agent);
      std::ranges::replace_if(
          own, [&](Cost cost) { return cost > longest; }, kUnreachable);
      if (teams.empty()) {
        teams.push_back(std::move(own));
        continue;
      }
      const SubsetCosts& others = teams.back();
      SubsetCosts team(all_ + 1, kUnreachable);
      const Subset first = &agent == &problem_.agents().back() && !may_leave_out_ ? all_ : 0;
      for (Subset served = first; served <= all_ && !stops_at(served); ++served) {
        Cost best = std::min(kUnreachable, join(others[served], own[0]));
        for (Subset share = served; share != 0; share = (share - 1) & served) {
          best = std::min(best, join(others[served ^ share], own[share]));
        }
        team[served] = best;
      }
      teams.push_back(std::move(team));
    }
    return teams;
  }

  bool stops_at(Subset served) {
    if (served % kSubsetsBetweenChecks == 0 && served != 0) {
      budget_.report();
      stopped_ = stopped_ || budget_.spent();
    }
    return stopped_;
  }

  /// The cheapest of the largest sets that can be served.
  [[nodiscard]] Subset fullest(const SubsetCosts& costs) const {
    if (costs[all_] < kUnreachable) return all_;
    const auto rank = [&](Subset served) {
      return std::pair(-std::popcount(served), costs[served]);
    };
    Subset best = 0;
    for (Subset served = 1; served < all_; ++served) {
      if (costs[served] < kUnreachable && rank(served) < rank(best)) best = served;
    }
    return best;
  }

  std::vector<Subset> share_out() {
    Cost longest = kUnreachable;
    if (problem_.objective() == Objective::longest) {
      const SubsetCosts costs =
          join_agents(longest, [](Cost a, Cost b) { return std::max(a, b); }).back();
      longest = costs[fullest(costs)];
    }
    const std::vector<SubsetCosts> teams = join_agents(longest, std::plus<>());
    if (stopped_) return {};
    std::vector<Subset> shares(teams.size());
    Subset left = fullest(teams.back());
    for (std::size_t k = teams.size() - 1; k > 0; --k) {
      const SubsetCosts& own = costs_of(problem_.agents()[k]);
      const auto fits = [&](Subset share) {
        return own[share] <= longest && teams[k - 1][left ^ share] + own[share] == teams[k][left];
      };
      // Rising through the subsets leaves later agents idle where that costs nothing.
      while (shares[k] != left && !fits(shares[k])) shares[k] = (shares[k] - left) & left;
      left ^= shares[k];
    }
    shares[0] = left;
    return shares;
  }

  const Problem& problem_;
  const CostMatrix& matrix_;
  const Budget& budget_;
  Subset all_;
  bool may_leave_out_ = problem_.has(Feature::dead_ends);
  std::map<decltype(kind_of(CompiledAgent{})), SubsetCosts> costs_;
  bool stopped_ = false;
};

/// How many tables as large as the whole problem's are filled.
double tables_needed(const Problem& problem) {
  std::map<decltype(kind_of(CompiledAgent{})), double> kinds;
  const double mean_places =
      static_cast<double>(problem.place_nodes().size()) / std::max(1, problem.tasks());
  const double loop_tables = problem.agents().size() > 1 ? mean_places : mean_places / 2;
  for (const CompiledAgent& agent : problem.agents()) {
    kinds[kind_of(agent)] = agent.loops ? loop_tables : 1;
  }
  double tables = 0;
  for (const auto& [kind, count] : kinds) tables += count;
  return tables;
}

}  // namespace

double exact_trips_microseconds(const Problem& problem) {
  constexpr double kInfinite = std::numeric_limits<double>::infinity();
  if (problem.tasks() > effort::kMostSubsetTasks) return kInfinite;
  const double subsets = std::ldexp(1, problem.tasks());
  const auto places = static_cast<double>(problem.place_nodes().size());
  const auto agents = static_cast<double>(problem.agents().size());
  const auto depots = static_cast<double>(problem.depots().size());
  const double state_bytes = depots > 0 ? effort::kLoadedStateBytes : sizeof(Cost);
  const double bytes =
      subsets * places * state_bytes + 2 * sizeof(Cost) * (subsets * agents + places * places);
  if (bytes > effort::kMostSubsetTableBytes) return kInfinite;

  const double leg = depots > 0 ? effort::kLoadedLegMicroseconds : effort::kUnloadedLegMicroseconds;
  const double table = subsets * places * (places / 4 + 2) * leg +
                       places * depots * (depots + places) * effort::kUnloadedLegMicroseconds;
  const double passes = problem.objective() == Objective::longest ? 2 : 1;
  const double shares = passes * std::max(0.0, agents - (problem.has(Feature::dead_ends) ? 1 : 2)) *
                        std::pow(3, problem.tasks());
  return tables_needed(problem) * table + shares * effort::kShareMicroseconds;
}

std::optional<Solution> exact_trips(const Problem& problem, const CostMatrix& matrix,
                                    const Budget& budget) {
  return ExactTrips(problem, matrix, budget).solve();
}

}  // namespace gridtour
