#include "order/vrp/rules/rule_steps.hpp"
#include "order/vrp/search/route_search.hpp"

namespace gridtour::vrp {

template <>
struct StepsFor<RuleDistances, RuleModel> {
  using Type = RuleSteps;
};

Itineraries search_under_rules(const RouteSearchInput& input,
                               std::vector<RuleDistances> for_each_worker, const Budget& budget) {
  return search_with_model<RuleModel>(input, for_each_worker, budget,
                                      for_each_worker.front().searches());
}

}  // namespace gridtour::vrp
