#include "order/greedy/ruled_greedy.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "order/hops.hpp"
#include "problem/hold.hpp"
#include "problem/rule_labels.hpp"

namespace gridtour {
namespace {

/// Where an agent stands, and all that the rules remember of its way there.
struct Standing {
  int node;
  Hold hold;
  RuleLabels::Label label;
  int first = kNone;  ///< What a loop returns to.
  Cost walked = 0;
};

class RuledGreedy {
 public:
  RuledGreedy(const Problem& problem, const GreedyTravel& travel, Cutoff& cutoff)
      : problem_(problem),
        ties_(problem.ties()),
        travel_(travel),
        cutoff_(cutoff),
        labels_(problem.rules()),
        hops_(problem.depots(),
              [this](int from, int to, Cost limit) {
                const bool was_rough = std::exchange(is_rough_, false);
                const Cost cost = travel_.at_least(from, to) < limit ? distance(from, to) : limit;
                is_rough_ = was_rough;
                return cost;
              }),
        plan_(problem.agents().size()),
        duties_(plan_.size()),
        servers_(problem.tasks(), kNone),
        order_servers_(ties_.orders(), kNone),
        waiting_(problem.regions().size()) {
    for (const CompiledAgent& agent : problem.agents()) {
      trip_numbers_.push_back(trips_++);
      turns_.emplace(0, static_cast<int>(standings_.size()));
      standings_.push_back({agent.start, Hold(agent.capacity), labels_.begin(agent.number)});
    }
    for (int task = 0; task < problem.tasks(); ++task) {
      for (const int node : problem.places(task)) waiting_[node].push_back(task);
    }
  }

  Itineraries nearest_first() {
    for (int node = 0; node < std::ssize(waiting_); ++node) offer(node);
    while (!turns_.empty() && !cutoff_.is_due()) {
      const int agent = turns_.begin()->second;
      if (serve_nearest(agent) || do_a_duty(agent)) continue;
      const bool has_begun_a_trip = !plan_[agent].empty() && plan_[agent].back().task != kNone;
      if (const auto way = has_begun_a_trip ? way_to_unload(agent) : std::nullopt) {
        for (const Visit& visit : *way) move(agent, visit);
      } else if (!serve_after_hops(agent)) {
        turns_.erase(turns_.begin());
      }
    }
    return finish();
  }

  /// A task that has to wait for others is taken as soon as they are served.
  Itineraries in_given_order(std::span<const int> sequence) {
    std::vector<int> turn_of(problem_.tasks());
    std::set<std::pair<int, int>> ready;
    for (int turn = 0; turn < problem_.tasks(); ++turn) {
      const int task = sequence.empty() ? turn : sequence[turn];
      turn_of[task] = turn;
      if (!ties_.is_delivery(task)) ready.emplace(turn, task);
    }
    while (!ready.empty() && !cutoff_.is_due()) {
      const int task = ready.extract(ready.begin()).value().second;
      const auto turn = std::ranges::find_if(turns_, [&](const auto& entry) {
        return servers_[task] == kNone && choose(entry.second, task);
      });
      if (turn == turns_.end()) continue;
      const int agent = turn->second;
      const std::size_t before = plan_[agent].size();
      take_choice(agent);
      while (do_a_duty(agent)) {
      }
      for (const Visit& visit : std::span(plan_[agent]).subspan(before)) {
        if (visit.task == kNone) continue;
        for (const int next : ties_.successors(visit.task)) ready.emplace(turn_of[next], next);
      }
    }
    return finish();
  }

 private:
  [[nodiscard]] const CompiledAgent& own(int agent) const { return problem_.agents()[agent]; }

  Cost distance(int from, int to) {
    if (from == kNone || to == kNone || from == to) return 0;
    if (is_rough_) return travel_.at_least(from, to);
    if (!travel_.depots.empty() && travel_.depots[from].node == to)
      return travel_.depots[from].cost;
    return problem_.regions()[from] == problem_.regions()[to] ? travel_.finder.distance(from, to)
                                                              : kUnreachable;
  }

  Cost to_end(int agent, const Standing& standing) {
    constexpr std::size_t kMostEndsKept = 16;
    const int end = own(agent).end;
    if (end == kNone || standing.node == kNone) {
      return own(agent).loops ? distance(standing.node, standing.first) : 0;
    }
    if (!ends_.contains(end)) {
      if (ends_.size() == kMostEndsKept) return distance(standing.node, end);
      ends_[end] = travel_.to(end);
    }
    return ends_[end][standing.node].cost;
  }

  /// False if that breaks a rule.
  bool go(int agent, Standing& standing, Visit visit) {
    const Cost leg = distance(standing.node, visit.node);
    if (leg >= kUnreachable) return false;
    if (standing.first == kNone) standing.first = visit.node;
    standing.node = visit.node;
    standing.walked += leg;
    visit.task == kNone ? standing.hold.unload() : standing.hold.add(problem_.loads()[visit.task]);
    const Event event = visit.task == kNone ? Event{Event::Kind::reach_depot, kNone, leg}
                                            : problem_.event(visit.task, leg);
    return labels_.extend(own(agent).number, standing.label.data(), event).excess == 0 &&
           standing.hold.room() >= 0;
  }

  bool can_end(int agent, Standing standing) {
    const Cost leg = to_end(agent, standing);
    const Event end{Event::Kind::end, kNone, leg};
    return standing.hold.is_empty() && leg < kUnreachable &&
           labels_.extend(own(agent).number, standing.label.data(), end).excess == 0;
  }

  /// False if that breaks a rule.
  bool go_along(int agent, Standing& standing, const Itinerary& visits) {
    return std::ranges::all_of(visits, [&](Visit visit) { return go(agent, standing, visit); });
  }

  /// The visits to depots after which the agent can end: none, or the nearest, if that will do.
  std::optional<Itinerary> way_home(int agent, const Standing& standing) {
    constexpr std::size_t kMostDepotsTried = 32;
    if (can_end(agent, standing)) return Itinerary{};
    if (travel_.depots.empty()) return std::nullopt;
    Itinerary visits;
    const auto leads_home = [&](int depot) {
      visits.assign(1, {kNone, depot});
      Standing there = standing;
      return depot != kNone &&
             (own(agent).range == kNever ||
              hops_.append(depot, own(agent).end, own(agent).range, visits)) &&
             go_along(agent, there, visits) && can_end(agent, std::move(there));
    };
    const std::span<const int> depots = problem_.depots();
    const bool is_found =
        leads_home(travel_.depots[standing.node].node) ||
        (depots.size() > 1 &&
         std::ranges::any_of(depots.first(std::min(depots.size(), kMostDepotsTried)), leads_home));
    return is_found ? std::optional(std::move(visits)) : std::nullopt;
  }

  [[nodiscard]] int place_for(int agent, int task) const {
    for (const int node : problem_.places(task)) {
      if (problem_.regions()[node] == own(agent).region) return node;
    }
    return kNone;
  }

  /// What the agent would have begun and not finished, after this task.
  [[nodiscard]] std::vector<int> duties_after(int agent, int task) const {
    std::vector<int> duties = duties_[agent];
    if (std::erase(duties, task) > 0) return duties;
    if (ties_.partner(task) != kNone) duties.push_back(ties_.partner(task));
    for (const int mate : ties_.order_mates(task)) {
      if (mate != task) duties.push_back(mate);
    }
    return duties;
  }

  bool can_serve(int agent, const Standing& standing, Visit visit) {
    const int task = visit.task;
    const bool is_duty = std::ranges::count(duties_[agent], task) > 0;
    if (servers_[task] != kNone || problem_.regions()[visit.node] != own(agent).region ||
        (!is_duty && (ties_.is_delivery(task) || (ties_.order(task) != kNone &&
                                                  order_servers_[ties_.order(task)] != kNone)))) {
      return false;
    }
    std::vector<int> tasks = duties_after(agent, task);
    tasks.insert(tasks.begin(), task);
    for (auto next = tasks.begin(); next != tasks.end(); ++next) {
      for (const int other : ties_.predecessors(*next)) {
        if (servers_[other] != agent && std::find(tasks.begin(), next, other) == next) return false;
      }
    }
    // Bounds on the distances rule out most tasks with no search.
    return std::ranges::all_of(std::array{true, false}, [&](bool is_rough) {
      is_rough_ = is_rough;
      Standing there = standing;
      const bool keeps_rules = std::ranges::all_of(tasks, [&](int next) {
        const int node = next == task ? visit.node : place_for(agent, next);
        return node != kNone && go(agent, there, {next, node});
      });
      const bool can_finish = keeps_rules && way_home(agent, there);
      is_rough_ = false;
      return can_finish;
    });
  }

  /// To the nearest depot, if the agent could then finish, and on to that of `node` if it is given.
  std::optional<Itinerary> way_to_unload(int agent, int node = kNone) {
    Standing there = standings_[agent];
    if (travel_.depots.empty() || travel_.depots[there.node].node == kNone) return std::nullopt;
    Itinerary visits{{kNone, travel_.depots[there.node].node}};
    if (node != kNone) {
      const int first = visits.front().node;
      const int last = travel_.depots[node].node;
      if (last == kNone || last == first || !hops_.append(first, last, own(agent).range, visits)) {
        return std::nullopt;
      }
      visits.push_back({kNone, last});
      const bool is_fresh = plan_[agent].empty() || plan_[agent].back().task == kNone;
      if (first == there.node && is_fresh) visits.erase(visits.begin());
    }
    if (!go_along(agent, there, visits) || !way_home(agent, there)) return std::nullopt;
    return visits;
  }

  void move(int agent, Visit visit) {
    const bool is_active = turns_.erase({standings_[agent].walked, agent}) > 0;
    go(agent, standings_[agent], visit);
    if (is_active) turns_.emplace(standings_[agent].walked, agent);
    plan_[agent].push_back(visit);
    if (visit.task == kNone) trip_numbers_[agent] = trips_++;
  }

  void take_choice(int agent) {
    for (const Visit& visit : way_to_chosen_) move(agent, visit);
    serve(agent, chosen_);
  }

  void serve(int agent, Visit visit) {
    duties_[agent] = duties_after(agent, visit.task);
    move(agent, visit);
    servers_[visit.task] = agent;
    if (ties_.order(visit.task) != kNone) order_servers_[ties_.order(visit.task)] = agent;
    for (const int node : problem_.places(visit.task)) {
      std::erase(waiting_[node], visit.task);
      if (waiting_[node].empty()) offer(node);
    }
  }

  /// The first is always within the rules, as `can_serve` saw to that.
  bool do_a_duty(int agent) {
    if (duties_[agent].empty()) return false;
    serve(agent, {duties_[agent].front(), place_for(agent, duties_[agent].front())});
    return true;
  }

  void offer(int node) {
    travel_.finder.set_load(node, waiting_[node].empty() ? Finder::kNothing : 0);
  }

  bool serve_at(int agent, int node) {
    const auto task = std::ranges::find_if(waiting_[node], [&](int next) {
      const int order = ties_.order(next);
      const bool is_new_order = order != kNone && order_servers_[order] == kNone;
      if (is_new_order && refused_orders_[order] == trip_numbers_[agent]) return false;
      if (can_serve(agent, standings_[agent], {next, node})) return true;
      if (is_new_order && only_fills_) refused_orders_[order] = trip_numbers_[agent];
      return false;
    });
    if (task == waiting_[node].end()) return false;
    serve(agent, {*task, node});
    return true;
  }

  bool serve_nearest(int agent) {
    constexpr std::size_t kMostSoughtSingly = 4;
    const int here = standings_[agent].node;
    if (here == kNone) {
      for (int task = 0; task < problem_.tasks(); ++task) {
        const Visit visit{task, place_for(agent, task)};
        if (visit.node == kNone || !can_serve(agent, standings_[agent], visit)) continue;
        serve(agent, visit);
        return true;
      }
      return false;
    }
    std::vector<int> refused;
    int node = travel_.finder.nearest(here, 0).node;
    bool is_served = false;
    for (; node != kNone && refused.size() < kMostSoughtSingly;
         node = travel_.finder.nearest(here, 0).node) {
      if ((is_served = serve_at(agent, node))) break;
      travel_.finder.set_load(node, Finder::kNothing);
      refused.push_back(node);
    }
    for (const int other : refused) offer(other);
    if (is_served || node == kNone) return is_served;

    return std::ranges::any_of(waiting_nodes_from(here), [&](int next) {
      return !cutoff_.is_due() && serve_at(agent, next);
    });
  }

  /// Nearest first.
  [[nodiscard]] std::vector<int> waiting_nodes_from(int here) const {
    const std::vector<Neighbour> far = travel_.from(here);
    std::vector<int> nodes;
    for (int node = 0; node < std::ssize(far); ++node) {
      if (!waiting_[node].empty() && far[node].cost < kUnreachable) nodes.push_back(node);
    }
    std::ranges::sort(nodes, {},
                      [&](int node) { return std::pair(far[node].cost, travel_.ranks[node]); });
    return nodes;
  }

  bool serve_after_hops(int agent) {
    if (own(agent).range == kNever || problem_.depots().empty()) return false;
    for (const int node : waiting_nodes_from(standings_[agent].node)) {
      if (std::ranges::any_of(waiting_[node], [&](int task) { return choose(agent, task); })) {
        take_choice(agent);
        return true;
      }
    }
    return false;
  }

  /// Whether the agent can serve the task now, after unloading, or after hops. It picks the nearest
  /// place.
  bool choose(int agent, int task) {
    const auto choose_from = [&](const Standing& standing) {
      Cost least = kUnreachable;
      for (const int node : problem_.places(task)) {
        const Cost leg = problem_.places(task).size() > 1 ? distance(standing.node, node) : 0;
        if (leg >= least || !can_serve(agent, standing, {task, node})) continue;
        least = leg;
        chosen_ = {task, node};
      }
      return least < kUnreachable;
    };
    const auto choose_after = [&](std::optional<Itinerary> way) {
      if (!way) return false;
      Standing there = standings_[agent];
      way_to_chosen_ = std::move(*way);
      return go_along(agent, there, way_to_chosen_) && choose_from(there);
    };
    return choose_after(Itinerary{}) || choose_after(way_to_unload(agent)) ||
           (own(agent).range != kNever &&
            choose_after(way_to_unload(agent, problem_.places(task).front())));
  }

  Itineraries finish() {
    for (int agent = 0; agent < std::ssize(plan_); ++agent) {
      while (do_a_duty(agent)) {
      }
      const std::optional<Itinerary> way = way_home(agent, standings_[agent]);
      if (!way) return {};
      plan_[agent].insert(plan_[agent].end(), way->begin(), way->end());
    }
    return std::move(plan_);
  }

  const Problem& problem_;
  const Ties& ties_;
  const GreedyTravel& travel_;
  Cutoff& cutoff_;
  RuleLabels labels_;
  Hops hops_;
  Itineraries plan_;
  std::vector<Standing> standings_;
  std::vector<std::vector<int>> duties_;  // Each agent's deliveries, and the rest of its orders.
  std::set<std::pair<Cost, int>> turns_;  // The agent that has walked least goes first.
  std::vector<int> servers_;
  std::vector<int> order_servers_;
  std::vector<std::vector<int>> waiting_;  // At each node.
  std::map<int, std::vector<Neighbour>> ends_;
  // Where only load and totes count, an order that a trip has refused will not fit it later.
  bool only_fills_ =
      problem_.features().within({Feature::several_agents, Feature::load, Feature::choices,
                                  Feature::non_metric, Feature::one_way, Feature::orders});
  std::vector<int> refused_orders_ = std::vector<int>(ties_.orders(), kNone);
  std::vector<int> trip_numbers_;
  int trips_ = 0;
  bool is_rough_ = false;
  Visit chosen_;
  Itinerary way_to_chosen_;
};

}  // namespace

Itineraries greedy_under_rules(const Problem& problem, Strategy strategy,
                               std::span<const int> sequence, const GreedyTravel& travel,
                               Cutoff& cutoff) {
  RuledGreedy greedy(problem, travel, cutoff);
  return strategy == Strategy::nearest ? greedy.nearest_first() : greedy.in_given_order(sequence);
}

}  // namespace gridtour
