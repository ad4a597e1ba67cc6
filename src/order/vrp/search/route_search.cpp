#include "order/vrp/search/route_search.hpp"

#include "order/vrp/model/rule_model.hpp"

namespace gridtour::vrp {

Itineraries search_under_rules(const RouteSearchInput& input,
                               std::vector<ErasedDistances> for_each_worker, const Budget& budget) {
  return search_with_model<RuleModel>(input, for_each_worker, budget);
}

}  // namespace gridtour::vrp
