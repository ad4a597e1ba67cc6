#include "problem/problem.hpp"

#include <algorithm>
#include <utility>

namespace gridtour {

namespace {

double prize_scale_of(const ProblemDraft& draft) {
  double sum = 0;
  for (const double prize : draft.prizes) sum += prize == kNever ? 0 : prize;
  return draft.objective == Objective::prize && sum > 0 ? 0x1p50 / sum : 1;
}

}  // namespace

Problem::Problem(ProblemDraft draft, TravelProperties travel, Rules rules)
    : shared_(std::make_shared<const Shared>(
          Shared{std::move(draft.regions), travel, std::move(rules), std::move(draft.condensation),
                 std::move(draft.components), prize_scale_of(draft),
                 draft.objective == Objective::prize ? 0x1p50 : 0x1p57 / (draft.tasks() + 32)})),
      draft_(std::move(draft)) {
  const bool compares_agents =
      objective() == Objective::longest || objective() == Objective::agents;
  if (compares_agents && agents().size() == 1) draft_.objective = Objective::total;
  features_ = find_features();
}

Problem::Problem(std::shared_ptr<const Shared> shared, ProblemDraft draft)
    : shared_(std::move(shared)), draft_(std::move(draft)), features_(find_features()) {}

Features Problem::find_features() const {
  Features features;
  features.add(Feature::several_agents, agents().size() > 1);
  features.add(Feature::load, !depots().empty());
  features.add(Feature::choices, place_nodes().size() > loads().size());
  features.add(Feature::non_metric, travel().triangle_slack > 0);
  features.add(Feature::one_way, !travel().symmetric);
  features.add(Feature::dead_ends, shared_->condensation != nullptr);
  features.add(Feature::optional_tasks, !draft_.prizes.empty());
  features.add(Feature::pairs, ties().has_pairs());
  features.add(Feature::precedence, ties().has_precedence());
  features.add(Feature::orders, ties().orders() > 0);
  features.add(Feature::other_objective,
               objective() != Objective::total && objective() != Objective::longest);
  for (const auto& rule : rules()) features.add(rule->feature());
  return features;
}

Problem Problem::on_two_way(TravelProperties travel) const {
  return {std::make_shared<const Shared>(Shared{regions(), travel, rules()}), draft_};
}

Problem Problem::without_rules() const {
  Shared shared = *shared_;
  shared.rules.clear();
  ProblemDraft plain = draft_;
  plain.ties = {};
  plain.prizes.clear();
  plain.windows.clear();
  if (objective() != Objective::longest) plain.objective = Objective::total;
  return {std::make_shared<const Shared>(std::move(shared)), std::move(plain)};
}

Problem Problem::restrict(std::span<const int> tasks, std::vector<CompiledAgent> agents,
                          std::span<const int> places) const {
  ProblemDraft part{.agents = std::move(agents), .objective = objective()};
  std::vector<int> reached;
  for (const CompiledAgent& agent : part.agents) reached.push_back(agent.region);
  std::ranges::sort(reached);
  for (const int depot : depots()) {
    if (std::ranges::binary_search(reached, regions()[depot])) part.depots.push_back(depot);
  }
  for (std::size_t k = 0; k < tasks.size(); ++k) {
    const int task = tasks[k];
    part.add_task(target(task), places.empty() ? this->places(task) : places.subspan(k, 1),
                  loads()[task]);
    if (!draft_.prizes.empty()) part.prizes.push_back(exact_prize(task));
    if (!windows().empty()) part.windows.push_back(windows()[task]);
  }
  part.ties = ties().among(tasks);
  return {shared_, std::move(part)};
}

}  // namespace gridtour
