// Makes a `Rule` from its definition (rule_definition.hpp), which is all that a new rule writes.
#pragma once

#include <cstring>
#include <utility>

#include "problem/summary_watch.hpp"

namespace gridtour {

template <RuleDefinition R>
class SummaryRule final : public Rule {
 public:
  explicit SummaryRule(R definition) : algebra_(std::move(definition)) {}

  [[nodiscard]] Feature feature() const override {
    if constexpr (requires { R::kFeature; }) return R::kFeature;
    return Feature::other_rule;
  }
  [[nodiscard]] bool judges_halves() const override {
    return !requires { R::kNeedsWholePairs; };
  }
  [[nodiscard]] std::unique_ptr<RuleWatch> watch(const RouteLists& routes) const override {
    return std::make_unique<SummaryWatch<R>>(algebra_, routes);
  }

  [[nodiscard]] std::size_t label_size() const override { return sizeof(Beginning); }

  void begin(int agent, std::byte* label) const override {
    const Beginning route{algebra_.start(agent),
                          algebra_.rule.of(agent, {Event::Kind::begin_trip})};
    std::memcpy(label, &route, sizeof route);
  }

  Judgement extend(int agent, std::byte* label, const Event& event) const override {
    Beginning route = read(label);
    algebra_.extend(agent, route, event);
    std::memcpy(label, &route, sizeof route);
    return algebra_.verdict(agent,
                            algebra_.chain(route.earlier, algebra_.close(agent, route.trip)));
  }

  [[nodiscard]] bool dominates(const std::byte* label, const std::byte* other) const override {
    if constexpr (requires { algebra_.rule.dominates(read(label), read(other)); }) {
      return algebra_.rule.dominates(read(label), read(other));
    } else {
      return std::memcmp(label, other, sizeof(Beginning)) == 0;
    }
  }

 private:
  using Beginning = typename RouteAlgebra<R>::Beginning;

  static Beginning read(const std::byte* label) {
    Beginning route{};
    std::memcpy(&route, label, sizeof route);
    return route;
  }

  RouteAlgebra<R> algebra_;
};

template <RuleDefinition R>
std::shared_ptr<const Rule> make_rule(R definition) {
  return std::make_shared<const SummaryRule<R>>(std::move(definition));
}

}  // namespace gridtour
