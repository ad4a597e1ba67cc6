// What the planner's methods share while they work on one job.
#pragma once

#include <gridtour/job.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "compile/compile.hpp"
#include "travel/grid/grid.hpp"
#include "travel/travel.hpp"

namespace gridtour {

class Context {
 public:
  /// The job must have at least one node.
  Context(const Job& job, CompiledJob& compiled);
  /// The same, for a sub-problem.
  [[nodiscard]] Context with(Problem problem) const;
  /// For bounds on a one-way problem: the same, with every way open in both directions.
  [[nodiscard]] Context on_two_way() const;

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const CompiledJob& compiled() const { return compiled_; }
  [[nodiscard]] const Problem& problem() const { return *problem_; }
  [[nodiscard]] const Travel& travel() const { return *travel_; }
  /// Null with no map.
  [[nodiscard]] const Grid* grid() const { return grid_.get(); }
  /// Travel among some of the nodes, which it numbers from 0, in the same units.
  [[nodiscard]] std::shared_ptr<const Travel> travel_among(std::span<const int> nodes) const;

  /// With no map: the length of a leg, unrounded.
  [[nodiscard]] double length(int from, int to) const;
  /// What a length is multiplied by in the plan.
  [[nodiscard]] double scale() const;
  [[nodiscard]] double to_plan_units(Cost cost) const {
    return static_cast<double>(cost) / travel_->units().per_length * scale();
  }

  void warn(std::string warning) const { compiled_.warnings.push_back(std::move(warning)); }

 private:
  const Job& job_;
  CompiledJob& compiled_;
  std::shared_ptr<const Grid> grid_;
  std::optional<PointDistances> points_;
  std::shared_ptr<const Travel> travel_;
  std::shared_ptr<const Problem> problem_;
};

}  // namespace gridtour
