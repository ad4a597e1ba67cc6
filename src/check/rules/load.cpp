#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "check/fault.hpp"
#include "check/rule.hpp"
#include "job/load.hpp"

namespace gridtour::checking::rules {
namespace {

/// In a job with depots, each target's load is carried to one, within the agent's capacity.
class LoadCheck : public RuleCheck {
 public:
  explicit LoadCheck(const Case& given) : job_(given.job), plan_states_loads_(given.plan.carries) {
    const Places& places = given.places;
    if (places.depots.empty()) return;
    for (const int depot : places.depots) depot_regions_.insert(places.region_of(depot));
    // With a depot, every agent has a start.
    for (int agent = 0; agent < std::ssize(places.agents); ++agent) {
      Load& largest = largest_capacities_[places.region_of(places.agents[agent].start)];
      largest = std::max(largest, capacity_of(agent));
    }
  }

  [[nodiscard]] std::optional<Reason> bars(int target, int region) const override {
    const Load load = load_of(target);
    if (load == 0) return std::nullopt;
    if (!depot_regions_.contains(region)) return Reason::cut_off;
    if (load > largest_capacities_.at(region)) return Reason::too_heavy;
    return std::nullopt;
  }

  void begin_route(int agent, const Route& /*route*/) override { capacity_ = capacity_of(agent); }

  void arrive_at(const Stop& stop, double /*cost*/) override {
    if (stop.kind == StopKind::depot) on_board_ = 0;
    if (stop.kind == StopKind::target) on_board_ += load_of(stop.target);
    if (on_board_ > capacity_) {
      throw Fault(fmt::format("the load of {} is over the capacity of {}", in_units(on_board_),
                              in_units(capacity_)));
    }
    if (plan_states_loads_ && !agrees(stop.load, in_units(on_board_))) {
      throw Fault(
          fmt::format("the load is given as {}, but is {}", stop.load, in_units(on_board_)));
    }
  }

  void end_route(double /*cost*/) override {
    if (on_board_ > 0)
      throw Fault(fmt::format("a load of {} never reaches a depot", in_units(on_board_)));
  }

 private:
  static double in_units(Load load) { return static_cast<double>(load) / kLoadUnit; }

  [[nodiscard]] Load load_of(int target) const {
    return job_.depots.empty() ? 0 : to_load(job_.targets[target].load);
  }

  [[nodiscard]] Load capacity_of(int agent) const {
    const std::optional<double>& own = job_.agents[agent].capacity;
    const std::optional<double>& capacity = own ? own : job_.capacity;
    return capacity ? to_load(*capacity) : kUnlimited;
  }

  const Job& job_;
  bool plan_states_loads_;
  std::set<int> depot_regions_;
  std::map<int, Load> largest_capacities_;  ///< By region.
  Load capacity_ = kUnlimited;
  Load on_board_ = 0;
};

}  // namespace

std::unique_ptr<RuleCheck> load(const Case& given) { return std::make_unique<LoadCheck>(given); }

}  // namespace gridtour::checking::rules
