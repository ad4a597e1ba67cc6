#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// Under `avoid`, no two agents share a cell that is not a dock, and no two swap cells. The time
/// goes by the paths' cells, since an agent whose path is over is looked at no more.
class ApartCheck : public RuleCheck {
 public:
  explicit ApartCheck(const Case& given)
      : applies_(given.job.avoid), places_(given.places), routes_(given.plan.routes) {}

  void end_plan() override {
    if (!applies_) return;
    add_docks(&AgentEnds::start);
    add_docks(&AgentEnds::end);
    std::vector<int> moving(routes_.size());
    std::iota(moving.begin(), moving.end(), 0);
    for (std::int64_t tick = 0; !moving.empty(); ++tick) {
      for (const int agent : moving) {
        occupy(agent, tick);
        if (tick > 0) cross(agent, tick);
      }
      std::erase_if(moving, [&](int agent) { return last_tick(agent) == tick; });
    }
  }

 private:
  /// The latest use of a cell or a step.
  struct Use {
    int agent = kNone;
    std::int64_t tick = -1;
  };

  [[nodiscard]] const Floor& floor() const { return places_.floor.value(); }
  [[nodiscard]] std::int64_t last_tick(int agent) const {
    return std::ssize(routes_[agent].path) - 1;
  }
  [[nodiscard]] std::uint64_t cell_at(int agent, std::int64_t tick) const {
    return floor().map().index_of(floor().cell_of(routes_[agent].path[tick]));
  }

  void add_docks(int AgentEnds::*site) {
    std::unordered_set<std::uint64_t> seen;
    for (const AgentEnds& agent : places_.agents) {
      if (agent.*site == kNone) continue;
      const std::uint64_t cell = floor().map().index_of(places_.sites[agent.*site].cell);
      if (!seen.insert(cell).second) docks_.insert(cell);
    }
  }

  void occupy(int agent, std::int64_t tick) {
    const std::uint64_t cell = cell_at(agent, tick);
    if (docks_.contains(cell)) return;
    Use& use = cells_[cell];
    const bool is_parked = use.agent != kNone && use.tick == last_tick(use.agent);
    if (use.tick == tick || is_parked) {
      const Point at = routes_[agent].path[tick];
      throw Fault(fmt::format(
          "agents {} and {} are both at {},{} at tick {}{}", use.agent, agent, at.x, at.y, tick,
          use.tick < tick ? fmt::format("; agent {} stays there after its path", use.agent) : ""));
    }
    use = {agent, tick};
  }

  void cross(int agent, std::int64_t tick) {
    constexpr int kCellBits = 32;
    const std::uint64_t from = cell_at(agent, tick - 1);
    const std::uint64_t to = cell_at(agent, tick);
    if (from == to) return;
    if (const auto back = steps_.find(to << kCellBits | from);
        back != steps_.end() && back->second.tick == tick) {
      const Point a = routes_[agent].path[tick];
      const Point b = routes_[agent].path[tick - 1];
      throw Fault(fmt::format("agents {} and {} swap {},{} and {},{} between ticks {} and {}",
                              back->second.agent, agent, a.x, a.y, b.x, b.y, tick - 1, tick));
    }
    steps_[from << kCellBits | to] = {agent, tick};
  }

  bool applies_;
  const Places& places_;
  const std::vector<Route>& routes_;
  std::unordered_set<std::uint64_t> docks_;
  std::unordered_map<std::uint64_t, Use> cells_;
  std::unordered_map<std::uint64_t, Use> steps_;
};

}  // namespace

std::unique_ptr<RuleCheck> apart(const Case& given) { return std::make_unique<ApartCheck>(given); }

}  // namespace gridtour::checking::rules
