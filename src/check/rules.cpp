#include <array>

#include "check/rule.hpp"

namespace gridtour::checking {

/// Of two faults at one stop, the earlier rule's is told.
constexpr std::array kRuleMakers{
    &make_rule<class EndsRule>,
    &make_rule<class ServedOnceRule>,
    &make_rule<class LoadRule>,
};

Rules rules_for(const Case& given) {
  Rules rules;
  for (const auto make : kRuleMakers) rules.push_back(make(given));
  return rules;
}

}  // namespace gridtour::checking
