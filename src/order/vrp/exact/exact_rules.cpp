#include "order/vrp/exact/exact_rules.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "order/vrp/exact/labelling.hpp"

namespace gridtour::vrp {
namespace {

/// The best way for the agents so far to serve a subset.
struct Crew {
  double lead = kNever;  ///< What counts before the total: a longest route, a time, or agents.
  Cost total = 0;
  Labelling::Subset last_share = 0;
};

class Sharing {
 public:
  using Subset = Labelling::Subset;

  explicit Sharing(const Problem& problem)
      : problem_(problem), subsets_(Subset{1} << problem.tasks()) {}

  bool add(const Labelling& agent, const Budget& budget) {
    std::vector<Crew> crews(subsets_);
    for (Subset share = 0; share < subsets_; ++share) {
      const Labelling::Ending& ending = agent.ending(share);
      if (ending.label == kNone) continue;
      if (crews_.empty()) {
        crews[share] = joined({0}, share, ending);
        continue;
      }
      if (budget.spent()) return false;
      const Subset free = (subsets_ - 1) & ~share;
      for (Subset rest = free;; rest = (rest - 1) & free) {
        const Crew crew = joined(crews_.back()[rest], share, ending);
        Crew& best = crews[rest | share];
        if (std::tie(crew.lead, crew.total) < std::tie(best.lead, best.total)) best = crew;
        if (rest == 0) break;
      }
    }
    agents_.push_back(&agent);
    crews_.push_back(std::move(crews));
    return true;
  }

  [[nodiscard]] Solution solution() const {
    std::optional<Subset> served;
    Rank least;
    for (Subset subset = 0; subset < subsets_; ++subset) {
      if (crews_.back()[subset].lead == kNever) continue;
      if (const Rank rank = rank_of(subset); !served || rank < least) {
        served = subset;
        least = rank;
      }
    }
    if (!served) return {.itineraries = {}, .most_served = 0};
    const auto& [unserved, lead, value] = least;
    const Crew& crew = crews_.back()[*served];
    Solution best{Itineraries(agents_.size()), crew.total, problem_.tasks() - unserved};
    best.has_fewest_agents = true;
    if (is_for(Objective::longest)) best.bound = std::llround(lead * (1 - 0x1p-52));
    if (is_for(Objective::finish) || is_for(Objective::prize)) best.exact_bound = lead;
    if (is_for(Objective::total) && problem_.has(Feature::optional_tasks)) best.exact_bound = value;
    for (std::size_t agent = agents_.size(); agent-- > 0;) {
      const Subset share = crews_[agent][*served].last_share;
      best.itineraries[agent] = agents_[agent]->itinerary(share);
      *served ^= share;
    }
    return best;
  }

 private:
  using Rank = std::tuple<int, double, double>;

  [[nodiscard]] bool is_for(Objective objective) const { return problem_.objective() == objective; }

  [[nodiscard]] Crew joined(Crew crew, Subset share, const Labelling::Ending& ending) const {
    crew.lead = std::max(
        crew.lead, is_for(Objective::longest) ? static_cast<double>(ending.cost) : ending.finish);
    if (is_for(Objective::agents) && share != 0) ++crew.lead;
    return {crew.lead, crew.total + ending.cost, share};
  }

  [[nodiscard]] Rank rank_of(Subset served) const {
    int unserved = 0;
    double prizes = 0;
    for (int task = 0; task < problem_.tasks(); ++task) {
      if ((served >> task & 1) != 0) continue;
      if (problem_.is_required(task)) {
        ++unserved;
      } else {
        prizes += problem_.exact_prize(task);
      }
    }
    const Crew& crew = crews_.back()[served];
    const auto total = static_cast<double>(crew.total);
    if (is_for(Objective::prize)) return {unserved, prizes, total};
    return {unserved, crew.lead, total + prizes};
  }

  const Problem& problem_;
  Subset subsets_;
  std::vector<const Labelling*> agents_;
  std::vector<std::vector<Crew>> crews_;  // After each agent.
};

}  // namespace

std::optional<Solution> exact_under_rules(const Problem& problem, const CostMatrix& matrix,
                                          double work, const Budget& budget) {
  constexpr double kWorkOfSharing = 0.25;
  constexpr double kMostCrews = 2e7;
  const auto agents = static_cast<double>(problem.agents().size());
  work -= kWorkOfSharing * (agents - 1) * std::pow(3.0, problem.tasks());
  if (work <= 0 || std::ldexp(agents, problem.tasks()) > kMostCrews) return std::nullopt;
  std::map<std::tuple<int, int, bool, Load, int, int>, Labelling> kinds;
  Sharing sharing(problem);
  for (const CompiledAgent& agent : problem.agents()) {
    const auto [kind, is_new] = kinds.try_emplace(
        {agent.start, agent.end, agent.loops, agent.capacity, agent.region, agent.terms}, problem,
        matrix, agent);
    if (is_new && !kind->second.run(work, budget)) return std::nullopt;
    if (!sharing.add(kind->second, budget)) return std::nullopt;
  }
  return sharing.solution();
}

}  // namespace gridtour::vrp
