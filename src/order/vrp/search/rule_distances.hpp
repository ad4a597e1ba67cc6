#pragma once

#include <memory>
#include <type_traits>

#include "problem/distances.hpp"

namespace gridtour::vrp {

/// Any distances behind one type, so that the search under rules is compiled once. A matrix is read
/// directly. It refers to them.
class RuleDistances {
 public:
  static constexpr bool kSearches = true;

  template <class D>
  static RuleDistances of(D& distances) {
    RuleDistances erased;
    erased.size_ = distances.size();
    erased.searches_ = D::kSearches;
    if constexpr (std::is_same_v<D, CostMatrix>) {
      erased.entries_ = distances.row(0);
    } else {
      erased.inner_ = std::make_shared<Wrapper<D>>(distances);
    }
    return erased;
  }

  [[nodiscard]] int size() const { return size_; }
  /// If not, estimates are exact.
  [[nodiscard]] bool searches() const { return searches_; }
  Cost operator()(int from, int to) { return below(from, to, kUnreachable); }
  Cost below(int from, int to, Cost limit) {
    return entries_ != nullptr ? entry(from, to) : inner_->below(from, to, limit);
  }
  Cost at_least(int from, int to) {
    return entries_ != nullptr ? entry(from, to) : inner_->at_least(from, to);
  }
  Cost estimate(int from, int to) {
    return entries_ != nullptr ? entry(from, to) : inner_->estimate(from, to);
  }

 private:
  struct Inner {
    virtual ~Inner() = default;
    virtual Cost below(int from, int to, Cost limit) = 0;
    virtual Cost estimate(int from, int to) = 0;
    virtual Cost at_least(int from, int to) = 0;
  };

  template <class D>
  struct Wrapper final : Inner {
    explicit Wrapper(D& wrapped) : distances(wrapped) {}
    Cost below(int from, int to, Cost limit) override { return distances.below(from, to, limit); }
    Cost estimate(int from, int to) override { return distances.estimate(from, to); }
    Cost at_least(int from, int to) override { return distances.at_least(from, to); }
    D& distances;
  };

  [[nodiscard]] Cost entry(int from, int to) const {
    return entries_[static_cast<std::ptrdiff_t>(from) * size_ + to];
  }

  const Cost* entries_ = nullptr;
  std::shared_ptr<Inner> inner_;
  int size_ = 0;
  bool searches_ = false;
};

}  // namespace gridtour::vrp
