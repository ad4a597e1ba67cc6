#include "problem/rule.hpp"

namespace gridtour {

namespace rules {
#define GRIDTOUR_RULE(name) std::shared_ptr<const Rule> name(const RuleSource& source);
#include "route_rules.inc"
#undef GRIDTOUR_RULE
}  // namespace rules

Rules rules_of([[maybe_unused]] const RuleSource& source) {
  Rules used{
#define GRIDTOUR_RULE(name) rules::name(source),
#include "route_rules.inc"
#undef GRIDTOUR_RULE
  };
  std::erase(used, nullptr);
  return used;
}

}  // namespace gridtour
