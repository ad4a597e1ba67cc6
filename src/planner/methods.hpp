// The ways to order a problem's tasks, and to bound its cost. Each lists the features that it
// handles, and is never given a problem that has another.
#pragma once

#include <gridtour/job.hpp>

#include <optional>
#include <span>
#include <string_view>

#include "compile/context.hpp"
#include "problem/solution.hpp"

namespace gridtour {

/// What a method is asked for.
struct Attempt {
  const Context& context;
  Strategy strategy;
  const Budget& budget;
};

struct Method {
  std::string_view name;
  Features handles;
  /// Absent if the problem does not suit it, by its shape or its size.
  std::optional<Solution> (*plan)(const Attempt& attempt);
};

struct Bound {
  std::string_view name;
  Features holds_under;
  /// Absent if the problem does not suit it.
  std::optional<Cost> (*find)(const Context& context, const Budget& budget);
};

/// A strategy's methods, in the order in which they are tried.
std::span<const Method> methods_for(Strategy strategy);
/// For a solution that comes with no bound, strongest first.
std::span<const Bound> bounds();

/// The solution of the first method that takes the problem. Throws InputError if none does.
Solution first_solution(std::span<const Method> methods, const Attempt& attempt);
/// The first bound that holds for the problem, or 0.
Cost first_bound(std::span<const Bound> bounds, const Context& context, const Budget& budget);
/// A solution with a bound, and as yet no routes.
Solution bound_alone(const Context& context, const Budget& budget);

}  // namespace gridtour
