// Makes a `Rule` from its definition, which is all that a new rule has to write.
#pragma once

#include <concepts>
#include <utility>

#include "problem/rule.hpp"

namespace gridtour {

/// A `Summary` says all that the rule needs to know of a stretch of consecutive events.
///   R::kScope                    whether it judges each trip, or each route
///   r.of(agent, event)           the summary of one event, without its leg
///   r.join(first, leg, second)   of two stretches and the leg between them; associative
///   r.allows(agent, whole)       whether a whole trip or route keeps the rule
/// With an `R::kFeature`, methods and bounds can list the rule.
template <class R>
concept RuleDefinition = requires(const R& r, int agent, const Event& event,
                                  const typename R::Summary& summary) {
  { R::kScope } -> std::convertible_to<Rule::Scope>;
  { r.of(agent, event) } -> std::same_as<typename R::Summary>;
  { r.join(summary, Cost{}, summary) } -> std::same_as<typename R::Summary>;
  { r.allows(agent, summary) } -> std::same_as<bool>;
};

template <RuleDefinition R>
class SummaryRule final : public Rule {
 public:
  explicit SummaryRule(R definition) : definition_(std::move(definition)) {}

  [[nodiscard]] Feature feature() const override {
    if constexpr (requires { R::kFeature; }) return R::kFeature;
    return Feature::other_rule;
  }
  [[nodiscard]] Scope scope() const override { return R::kScope; }
  [[nodiscard]] bool allows(int agent, std::span<const Event> events) const override {
    const Summary first = definition_.of(agent, events.front());
    return definition_.allows(agent, extended(definition_, agent, first, events.subspan(1)));
  }
  [[nodiscard]] std::unique_ptr<Summaries> summaries(int slots) const override {
    return std::make_unique<Table>(definition_, slots);
  }

 private:
  using Summary = typename R::Summary;

  static Summary extended(const R& rule, int agent, Summary summary,
                          std::span<const Event> events) {
    for (const Event& event : events) {
      summary = rule.join(summary, event.leg, rule.of(agent, event));
    }
    return summary;
  }

  class Table final : public Summaries {
   public:
    Table(const R& rule, int slots) : rule_(rule), prefixes_(slots), suffixes_(slots) {}

    bool learn(int agent, std::span<const Event> events) override {
      Summary prefix = prefixes_[events.front().slot] = rule_.of(agent, events.front());
      for (const Event& event : events.subspan(1)) {
        prefix = prefixes_[event.slot] = rule_.join(prefix, event.leg, rule_.of(agent, event));
      }
      Summary suffix = suffixes_[events.back().slot] = rule_.of(agent, events.back());
      for (std::size_t k = events.size() - 1; k-- > 0;) {
        suffix = suffixes_[events[k].slot] =
            rule_.join(rule_.of(agent, events[k]), events[k + 1].leg, suffix);
      }
      return rule_.allows(agent, prefix);
    }

    [[nodiscard]] bool allows(int agent, int left, std::span<const Event> middle, Cost leg,
                              int right) const override {
      const Summary prefix = extended(rule_, agent, prefixes_[left], middle);
      return rule_.allows(agent, rule_.join(prefix, leg, suffixes_[right]));
    }

   private:
    const R& rule_;
    std::vector<Summary> prefixes_;
    std::vector<Summary> suffixes_;
  };

  R definition_;
};

template <RuleDefinition R>
std::shared_ptr<const Rule> make_rule(R definition) {
  return std::make_shared<const SummaryRule<R>>(std::move(definition));
}

}  // namespace gridtour
