#pragma once

#include <cstddef>

#include "check/reach.hpp"

namespace gridtour::checking {

/// The targets that a plan leaves out, besides those that it may skip.
struct Missing {
  std::size_t unservable = 0;  ///< They cannot be served, even alone.
  std::size_t misfits = 0;     ///< They are said not to fit, which cannot be verified.

  [[nodiscard]] bool any() const { return unservable + misfits > 0; }
};

/// Verifies the plan's list of unserved targets, and their reasons. Throws a Fault.
Missing require_unserved(const Job& job, const Plan& plan, const Reach& reach);

}  // namespace gridtour::checking
