#include "order/greedy/ruled_greedy.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>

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
        plan_(problem.agents().size()),
        duties_(plan_.size()),
        servers_(problem.tasks(), kNone),
        order_servers_(ties_.orders(), kNone),
        waiting_(problem.regions().size()) {
    for (const CompiledAgent& agent : problem.agents()) {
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
      if (has_begun_a_trip && unloaded(agent)) {
        unload(agent);
      } else {
        turns_.erase(turns_.begin());
      }
    }
    return finish();
  }

  /// A task that has to wait for others is taken as soon as they are served.
  Itineraries in_given_order() {
    std::set<int> ready;
    for (int task = 0; task < problem_.tasks(); ++task) {
      if (!ties_.is_delivery(task)) ready.insert(task);
    }
    while (!ready.empty() && !cutoff_.is_due()) {
      const int task = ready.extract(ready.begin()).value();
      const auto turn = std::ranges::find_if(turns_, [&](const auto& entry) {
        return servers_[task] == kNone && choose(entry.second, task);
      });
      if (turn == turns_.end()) continue;
      const int agent = turn->second;
      const std::size_t before = plan_[agent].size();
      if (unloads_first_) unload(agent);
      serve(agent, chosen_);
      while (do_a_duty(agent)) {
      }
      for (const Visit& visit : std::span(plan_[agent]).subspan(before)) {
        if (visit.task != kNone)
          ready.insert(ties_.successors(visit.task).begin(), ties_.successors(visit.task).end());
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

  /// A depot from which the agent can end: the nearest, if that will do. kNone if there is none.
  int last_depot(int agent, const Standing& standing) {
    constexpr std::size_t kMostDepotsTried = 32;
    const auto serves = [&](int depot) {
      Standing there = standing;
      return depot != kNone && go(agent, there, {kNone, depot}) && can_end(agent, std::move(there));
    };
    if (travel_.depots.empty()) return kNone;
    if (serves(travel_.depots[standing.node].node)) return travel_.depots[standing.node].node;
    const std::span<const int> depots = problem_.depots();
    if (depots.size() == 1) return kNone;
    for (const int depot : depots.first(std::min(depots.size(), kMostDepotsTried))) {
      if (serves(depot)) return depot;
    }
    return kNone;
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
      const bool can_finish =
          keeps_rules && (can_end(agent, there) || last_depot(agent, there) != kNone);
      is_rough_ = false;
      return can_finish;
    });
  }

  /// After a visit to the nearest depot, if it could then finish.
  std::optional<Standing> unloaded(int agent) {
    Standing there = standings_[agent];
    if (travel_.depots.empty() || travel_.depots[there.node].node == kNone ||
        !go(agent, there, {kNone, travel_.depots[there.node].node}) ||
        (!can_end(agent, there) && last_depot(agent, there) == kNone)) {
      return std::nullopt;
    }
    return there;
  }

  void move(int agent, Visit visit) {
    const bool is_active = turns_.erase({standings_[agent].walked, agent}) > 0;
    go(agent, standings_[agent], visit);
    if (is_active) turns_.emplace(standings_[agent].walked, agent);
    plan_[agent].push_back(visit);
  }

  void unload(int agent) { move(agent, {kNone, travel_.depots[standings_[agent].node].node}); }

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
      return can_serve(agent, standings_[agent], {next, node});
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

    const std::vector<Neighbour> far = travel_.from(here);
    std::vector<std::tuple<Cost, int, int>> nodes;
    for (node = 0; node < std::ssize(far); ++node) {
      if (waiting_[node].empty() || far[node].cost >= kUnreachable) continue;
      nodes.emplace_back(far[node].cost, travel_.ranks[node], node);
    }
    std::ranges::sort(nodes);
    return std::ranges::any_of(nodes, [&](const auto& entry) {
      return !cutoff_.was_due() && serve_at(agent, std::get<2>(entry));
    });
  }

  /// Whether the agent can serve the task now, or after unloading. It picks the nearest place.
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
    unloads_first_ = !choose_from(standings_[agent]);
    if (!unloads_first_) return true;
    const std::optional<Standing> there = unloaded(agent);
    return there && choose_from(*there);
  }

  Itineraries finish() {
    for (int agent = 0; agent < std::ssize(plan_); ++agent) {
      while (do_a_duty(agent)) {
      }
      if (can_end(agent, standings_[agent])) continue;
      const int depot = last_depot(agent, standings_[agent]);
      if (depot == kNone) return {};
      plan_[agent].push_back({kNone, depot});
    }
    return std::move(plan_);
  }

  const Problem& problem_;
  const Ties& ties_;
  const GreedyTravel& travel_;
  Cutoff& cutoff_;
  RuleLabels labels_;
  Itineraries plan_;
  std::vector<Standing> standings_;
  std::vector<std::vector<int>> duties_;  // Each agent's deliveries, and the rest of its orders.
  std::set<std::pair<Cost, int>> turns_;  // The agent that has walked least goes first.
  std::vector<int> servers_;
  std::vector<int> order_servers_;
  std::vector<std::vector<int>> waiting_;  // At each node.
  std::map<int, std::vector<Neighbour>> ends_;
  bool is_rough_ = false;
  Visit chosen_;
  bool unloads_first_ = false;
};

}  // namespace

Itineraries greedy_under_rules(const Problem& problem, Strategy strategy,
                               const GreedyTravel& travel, Cutoff& cutoff) {
  RuledGreedy greedy(problem, travel, cutoff);
  return strategy == Strategy::nearest ? greedy.nearest_first() : greedy.in_given_order();
}

}  // namespace gridtour
