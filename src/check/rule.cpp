#include "check/rule.hpp"

namespace gridtour::checking {
namespace rules {

#define GRIDTOUR_RULE(name) std::unique_ptr<RuleCheck> name(const Case& given);
#include "check_rules.inc"
#undef GRIDTOUR_RULE

}  // namespace rules

RuleChecks rules_for(const Case& given) {
  RuleChecks all;
#define GRIDTOUR_RULE(name) all.push_back(rules::name(given));
#include "check_rules.inc"
#undef GRIDTOUR_RULE
  return all;
}

Strictness strictest(const RuleChecks& rules) {
  Strictness most = Strictness::none;
  for (const auto& rule : rules) most = std::max(most, rule->strictness());
  return most;
}

}  // namespace gridtour::checking
