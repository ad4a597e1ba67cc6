#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking::rules {
namespace {

/// There is a start stop first, and an end stop last, just where the agent has such a place.
class EndsRule : public RuleCheck {
 public:
  explicit EndsRule(const Case& given) : agents_(given.places.agents) {}

  void begin_route(int agent, const Route& route) override {
    const std::vector<Stop>& stops = route.stops;
    const auto require = [&](StopKind kind, bool expected, std::string_view name, bool first) {
      const auto is_it = [kind](const Stop& stop) { return stop.kind == kind; };
      const auto count = std::count_if(stops.begin(), stops.end(), is_it);
      if (!expected && count > 0) {
        throw Fault(fmt::format("the agent has no {} to stop at{}", name, kSameOptions));
      }
      if (expected && (count != 1 || !is_it(first ? stops.front() : stops.back()))) {
        throw Fault(fmt::format("the {} stop, and no other, must be of the kind '{}'{}",
                                first ? "first" : "last", name, count == 0 ? kSameOptions : ""));
      }
    };
    require(StopKind::start, agents_[agent].start != kNone, "start", true);
    require(StopKind::end, agents_[agent].end != kNone, "end", false);
  }

 private:
  const std::vector<AgentEnds>& agents_;
};

}  // namespace

std::unique_ptr<RuleCheck> ends(const Case& given) { return std::make_unique<EndsRule>(given); }

}  // namespace gridtour::checking::rules
