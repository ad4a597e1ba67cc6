// What the job's rules add to a draft.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace gridtour {

/// The draft's last `deliveries` tasks are deliveries. `predecessors` are by target, or empty.
void add_ties(const Job& job, std::span<const std::vector<int>> predecessors, int deliveries,
              ProblemDraft& draft);

bool has_target_rules(const Job& job);
/// The largest value, in the plan's units of cost, that prizes or time may give the search.
double horizon_of(const Job& job);

/// Prizes, windows and the agents' terms, which need the units of cost.
void add_terms(const RuleSource& source, ProblemDraft& draft);

/// Targets that fall with one that cannot be served: those after it, and those of its order.
class Dependants {
 public:
  Dependants(const Job& job, std::span<const std::vector<int>> predecessors);

  /// Marks all that fall with those that are marked, and calls `fall(target, cause)` for each.
  void spread(std::vector<bool>& is_out, const std::function<void(int, int)>& fall) const;

 private:
  std::vector<std::vector<int>> dependants_;
};

/// "A7", or "target 3" if it has no name.
std::string title_of(const Job& job, int target);
/// Why a target falls with another.
std::string hint_of_fall(const Job& job, int target, int cause);

}  // namespace gridtour
