// For the file of a rule. The list of rules, where their types are incomplete, must not include it.
#pragma once

#include <memory>

#include "check/fault.hpp"
#include "check/rule.hpp"

namespace gridtour::checking {

template <class Kind>
std::unique_ptr<Rule> make_rule(const Case& given) {
  return std::make_unique<Kind>(given);
}

}  // namespace gridtour::checking
