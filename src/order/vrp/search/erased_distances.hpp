#pragma once

#include <memory>

#include "problem/distances.hpp"

namespace gridtour::vrp {

/// Any distances behind one type, so that the general model is compiled once. It refers to them.
class ErasedDistances {
 public:
  static constexpr bool kSearches = true;

  template <class D>
  static ErasedDistances of(D& distances) {
    ErasedDistances erased;
    erased.inner_ = std::make_shared<Wrapper<D>>(distances);
    erased.size_ = distances.size();
    return erased;
  }

  [[nodiscard]] int size() const { return size_; }
  Cost operator()(int from, int to) { return below(from, to, kUnreachable); }
  Cost below(int from, int to, Cost limit) { return inner_->below(from, to, limit); }
  Cost at_least(int from, int to) { return estimate(from, to); }
  Cost estimate(int from, int to) { return inner_->estimate(from, to); }

 private:
  struct Inner {
    virtual ~Inner() = default;
    virtual Cost below(int from, int to, Cost limit) = 0;
    virtual Cost estimate(int from, int to) = 0;
  };

  template <class D>
  struct Wrapper final : Inner {
    explicit Wrapper(D& wrapped) : distances(wrapped) {}
    Cost below(int from, int to, Cost limit) override { return distances.below(from, to, limit); }
    Cost estimate(int from, int to) override { return distances.estimate(from, to); }
    D& distances;
  };

  std::shared_ptr<Inner> inner_;
  int size_ = 0;
};

}  // namespace gridtour::vrp
