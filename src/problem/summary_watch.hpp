// A rule's summaries of each prefix and suffix of a search's trips, and of the trips before and
// after each trip, so that a splice is judged in time that grows only with its own length. They are
// made when asked for, and an edit drops only those that contain it, so work stays near the edits.
#pragma once

#include <vector>

#include "problem/route_lists.hpp"
#include "problem/rule_definition.hpp"

namespace gridtour {

/// Values for the first few items of each of some chains.
template <class Value>
class KnownPrefixes {
 public:
  KnownPrefixes(int items, int chains) : entries_(items), chains_(chains) {}

  [[nodiscard]] bool has(int item) const { return entries_[item].chain != kNone; }
  const Value& operator[](int item) const { return entries_[item].value; }
  /// kNone if none is known.
  [[nodiscard]] int last(int chain) const {
    return chains_[chain].empty() ? kNone : chains_[chain].back();
  }

  void append(int chain, int item, const Value& value) {
    entries_[item] = {value, chain};
    chains_[chain].push_back(item);
  }
  /// Along with all that follow it.
  void forget(int item) {
    if (!has(item)) return;
    for (std::vector<int>& chain = chains_[entries_[item].chain]; has(item); chain.pop_back()) {
      entries_[chain.back()].chain = kNone;
    }
  }
  void clear() {
    for (const std::vector<int>& chain : chains_) {
      if (!chain.empty()) forget(chain.front());
    }
  }

 private:
  struct Entry {
    Value value{};
    int chain = kNone;
  };

  std::vector<Entry> entries_;
  std::vector<std::vector<int>> chains_;
};

template <RuleDefinition R>
class SummaryWatch final : public RuleWatch {
 public:
  SummaryWatch(const RouteAlgebra<R>& algebra, const RouteLists& routes)
      : algebra_(algebra),
        rule_(algebra.rule),
        routes_(routes),
        agents_(routes.problem().agents()),
        prefixes_(routes.head(routes.trip_slots()), routes.trip_slots()),
        suffixes_(prefixes_),
        wholes_(routes.trip_slots(), routes.trip_slots()),
        befores_(routes.trip_slots(), routes.agents()),
        afters_(befores_) {
    for (int task = 0; task < routes.tasks(); ++task) {
      events_.push_back(routes.problem().event(task));
    }
  }

  void forget(std::span<const int> trips, std::size_t first_edit) override {
    if (sees_only_routes_) return;
    for (std::size_t edit = first_edit; edit < routes_.stop_edits(); ++edit) {
      prefixes_.forget(routes_.edited_stop(edit));
      suffixes_.forget(routes_.edited_stop(edit));
    }
    for (const int trip : trips) {
      wholes_.forget(trip);
      befores_.forget(trip);
      afters_.forget(trip);
    }
  }

  void forget_all() override {
    prefixes_.clear();
    suffixes_.clear();
    wholes_.clear();
    befores_.clear();
    afters_.clear();
  }

  Judgement judge(int agent) override {
    if (sees_only_routes_) return judge_length(agent, 0);
    const int known = afters_.last(agent);
    const int trip = known == kNone ? RouteLists::last_trip(agent) : known;
    const Trips earlier = before(trip);
    return finish(trip, algebra_.chain(earlier, whole(trip)));
  }

  Judgement judge(const Splice& splice) override {
    const int trip = routes_.stop(splice.left).trip;
    if (sees_only_routes_) return judge_length(routes_.trip(trip).agent, splice.change);
    const CompiledAgent& agent = agent_of(trip);
    typename RouteAlgebra<R>::Beginning route{before(trip), prefix(splice.left)};
    bool skips_leg = agent.loops && !routes_.is_task(splice.left);
    for (Event event : splice.middle) {
      if (std::exchange(skips_leg, false)) event.leg = 0;
      algebra_.extend(agent.number, route, event);
    }
    const Summary last = rule_.join(route.trip, splice.leg, suffix(splice.right));
    return finish(routes_.stop(splice.right).trip,
                  algebra_.chain(route.earlier, algebra_.close(agent.number, last)));
  }

 private:
  using Summary = typename R::Summary;
  using Trips = typename RouteAlgebra<R>::Trips;

  [[nodiscard]] const CompiledAgent& agent_of(int trip) const {
    return agents_[routes_.trip(trip).agent];
  }

  [[nodiscard]] Judgement judge_length(int agent, Cost change) const {
    const int number = agents_[agent].number;
    const Summary trip =
        rule_.join(rule_.of(number, {Event::Kind::begin_trip}),
                   routes_.route(agent).length + change, rule_.of(number, {Event::Kind::end}));
    return algebra_.verdict(number,
                            algebra_.chain(algebra_.start(number), algebra_.close(number, trip)));
  }

  /// `route` reaches to the end of this trip.
  Judgement finish(int trip, const Trips& route) {
    const int number = agent_of(trip).number;
    if (routes_.trip(trip).next == kNone) return algebra_.verdict(number, route);
    return algebra_.verdict(number, algebra_.chain(route, after(trip)));
  }

  [[nodiscard]] Summary of(int number, int stop) const {
    if (routes_.is_task(stop)) return rule_.of(number, events_[stop]);
    const int trip = routes_.stop(stop).trip;
    if (stop == routes_.head(trip)) return rule_.of(number, {Event::Kind::begin_trip});
    const bool is_last = routes_.trip(trip).next == kNone;
    return rule_.of(number, {is_last ? Event::Kind::end : Event::Kind::reach_depot});
  }

  /// A loop's lists hold its closing leg at both ends, but it is walked last.
  [[nodiscard]] Cost leg_after(const CompiledAgent& agent, int stop) const {
    return agent.loops && !routes_.is_task(stop) ? 0 : routes_.stop(stop).after;
  }

  const Summary& prefix(int stop) {
    if (!prefixes_.has(stop)) learn_prefix(stop);
    return prefixes_[stop];
  }
  const Summary& suffix(int stop) {
    if (!suffixes_.has(stop)) learn_suffix(stop);
    return suffixes_[stop];
  }

  void learn_prefix(int stop) {
    const int trip = routes_.stop(stop).trip;
    const CompiledAgent& agent = agent_of(trip);
    if (!prefixes_.has(routes_.head(trip))) {
      prefixes_.append(trip, routes_.head(trip), of(agent.number, routes_.head(trip)));
    }
    int at = prefixes_.last(trip);
    for (Summary summary = prefixes_[at]; at != stop; at = routes_.stop(at).next) {
      const int next = routes_.stop(at).next;
      summary = rule_.join(summary, leg_after(agent, at), of(agent.number, next));
      prefixes_.append(trip, next, summary);
    }
  }

  void learn_suffix(int stop) {
    const int trip = routes_.stop(stop).trip;
    const CompiledAgent& agent = agent_of(trip);
    if (!suffixes_.has(routes_.tail(trip))) {
      suffixes_.append(trip, routes_.tail(trip), of(agent.number, routes_.tail(trip)));
    }
    int at = suffixes_.last(trip);
    for (Summary summary = suffixes_[at]; at != stop;) {
      at = routes_.stop(at).previous;
      summary = rule_.join(of(agent.number, at), leg_after(agent, at), summary);
      suffixes_.append(trip, at, summary);
    }
  }

  const Trips& whole(int trip) {
    if (wholes_.has(trip)) return wholes_[trip];
    const CompiledAgent& agent = agent_of(trip);
    int right = suffixes_.last(trip);
    if (right == kNone || right == routes_.head(trip)) right = routes_.tail(trip);
    const int left = routes_.stop(right).previous;
    const Summary summary = rule_.join(prefix(left), leg_after(agent, left), suffix(right));
    wholes_.append(trip, trip, algebra_.close(agent.number, summary));
    return wholes_[trip];
  }

  const Trips& before(int trip) {
    if (befores_.has(trip)) return befores_[trip];
    const int agent = routes_.trip(trip).agent;
    if (befores_.last(agent) == kNone) {
      befores_.append(agent, routes_.route(agent).first_trip,
                      algebra_.start(agents_[agent].number));
    }
    for (int at = befores_.last(agent); at != trip; at = routes_.trip(at).next) {
      befores_.append(agent, routes_.trip(at).next, algebra_.chain(befores_[at], whole(at)));
    }
    return befores_[trip];
  }

  /// Not for a last trip, whose entry only holds its place.
  const Trips& after(int trip) {
    if (afters_.has(trip)) return afters_[trip];
    const int agent = routes_.trip(trip).agent;
    const int last = RouteLists::last_trip(agent);
    if (!afters_.has(last)) afters_.append(agent, last, {});
    for (int at = afters_.last(agent); at != trip; at = routes_.trip(at).previous) {
      afters_.append(agent, routes_.trip(at).previous,
                     at == last ? whole(at) : algebra_.chain(whole(at), afters_[at]));
    }
    return afters_[trip];
  }

  const RouteAlgebra<R>& algebra_;
  const R& rule_;
  const RouteLists& routes_;
  std::span<const CompiledAgent> agents_;
  bool sees_only_routes_ = requires { R::kSeesOnlyLength; }
  &&routes_.problem().depots().empty();
  std::vector<Event> events_;
  KnownPrefixes<Summary> prefixes_;
  KnownPrefixes<Summary> suffixes_;
  KnownPrefixes<Trips> wholes_;  // Each trip is a chain of its own.
  KnownPrefixes<Trips> befores_;
  KnownPrefixes<Trips> afters_;
};

}  // namespace gridtour
