// All of a problem's rules, followed along a route one event at a time.
#pragma once

#include <cstddef>
#include <vector>

#include "problem/rule.hpp"

namespace gridtour {

/// A label is all that the rules remember of a route so far. It is copied as bytes.
class RuleLabels {
 public:
  using Label = std::vector<std::byte>;

  explicit RuleLabels(const Rules& rules) {
    for (const auto& rule : rules) {
      parts_.push_back({rule.get(), size_});
      size_ += rule->label_size();
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// `agent` is its number in the job.
  [[nodiscard]] Label begin(int agent) const {
    Label label(size_);
    for (const auto& [rule, offset] : parts_) rule->begin(agent, label.data() + offset);
    return label;
  }

  /// Takes any event but `start` and `begin_trip`, and judges the route up to it.
  Judgement extend(int agent, std::byte* label, const Event& event) const {
    Judgement verdict;
    for (const auto& [rule, offset] : parts_) verdict += rule->extend(agent, label + offset, event);
    return verdict;
  }

  /// Whether every way on that keeps the rules after `other` does after `label`, and as soon.
  [[nodiscard]] bool dominates(const std::byte* label, const std::byte* other) const {
    for (const auto& [rule, offset] : parts_) {
      if (!rule->dominates(label + offset, other + offset)) return false;
    }
    return true;
  }

 private:
  struct Part {
    const Rule* rule;
    std::size_t offset;
  };

  std::vector<Part> parts_;
  std::size_t size_ = 0;
};

}  // namespace gridtour
