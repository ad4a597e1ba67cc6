#include "order/vrp/search/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/random.hpp"
#include "order/vrp/search/first_plan.hpp"
#include "order/vrp/search/parts.hpp"
#include "order/vrp/search/polish.hpp"
#include "order/vrp/search/relieve.hpp"
#include "problem/effort.hpp"

namespace gridtour::vrp {
namespace {

/// Without a deadline the work is always divided as if for this many threads.
constexpr int kCountedLanes = 2;

/// In steps for each task. Several coolings of this length beat one longer one.
constexpr double kLongestCooling = 4000;
constexpr double kMostCoolings = 100'000;
constexpr double kShortestRound = 10;
constexpr double kMostRounds = 40;
constexpr double kMostRoundsUnderRules = 8;
constexpr double kSettlingShare = 0.08;
constexpr double kPolishingShare = 0.1;

constexpr double kWarmingShare = 0.03;
constexpr double kPlacingShare = 0.5;
constexpr double kCoolnessOfPlacing = 0.3;

/// Under these, `first_plan` serves everything. Other problems begin with idle agents.
constexpr Features kFirstPlanFeatures{Feature::several_agents, Feature::load,
                                      Feature::choices,        Feature::non_metric,
                                      Feature::one_way,        Feature::optional_tasks};
/// Under these, groups of trips can be improved apart from each other.
constexpr Features kPartFeatures{Feature::several_agents, Feature::load,       Feature::choices,
                                 Feature::non_metric,     Feature::one_way,    Feature::times,
                                 Feature::pairs,          Feature::precedence, Feature::ranks,
                                 Feature::range,          Feature::orders};
constexpr int kMostParts = 64;
constexpr int kLeastTripsInPart = 12;
constexpr int kLeastTasksInPart = 200;
constexpr int kUsualTasksInPart = 2000;

struct Round {
  double from = 0;
  double to = 1;
  double steps = 0;
  Budget budget{};
};

class Search {
 public:
  Search(const RouteSearchInput& input, const Budget& budget, const Operations& operations)
      : input_(input),
        problem_(input.problem),
        budget_(budget),
        operations_(operations),
        around_(survey(problem_, input.neighbours, input.nearest_depots, hurried_measure())),
        random_(budget.seed),
        lanes_(budget.deadline ? budget.workers->count() : kCountedLanes) {}

  Itineraries run() {
    current_ = input_.first;
    if (current_.empty()) {
      current_ = problem_.features().within(kFirstPlanFeatures)
                     ? first_plan(problem_, input_.neighbours, around_, hurried_measure())
                     : Itineraries(problem_.agents().size());
    }
    if (operations_.has_rules) current_ = insert_left_out(current_);
    if (problem_.tasks() == 0 || current_.empty() || budget_.spent()) return current_;
    // Full heat would melt what polishing gains.
    if (input_.first.empty() && per_task(planned_steps()) < kStepsForFullHeat) polish();
    offer(current_);
    if (operations_.has_rules) {
      place_and_spare_agents();
      // A first plan under rules is too poor to set the temperatures by.
      const double steps = kWarmingShare * planned_steps();
      cool(cooling(steps), steps, budget_.share(kWarmingShare));
    }

    const double settling_share = balances_routes(problem_) ? kSettlingShare : 0;
    const double polishing_share = can_polish() ? kPolishingShare : 0;
    const double steps = planned_steps();
    cool_repeatedly(steps * (1 - settling_share),
                    budget_.share(1 - settling_share - polishing_share));
    if (can_polish() && !budget_.spent()) {
      polish();
      offer(current_);
    }
    if (settling_share > 0 && !budget_.spent()) {
      cool(settling(cooling(steps * settling_share)), steps * settling_share, budget_);
    }
    if (problem_.objective() == Objective::prize) offer(insert_left_out(best_));
    return best_;
  }

 private:
  /// For the first plan, which is finished on estimates once time is up.
  [[nodiscard]] Measure hurried_measure() const {
    if (!operations_.searches) return operations_.measure;
    return [this](int a, int b) {
      return budget_.spent() ? operations_.estimate(a, b) : operations_.measure(a, b);
    };
  }

  [[nodiscard]] AnnealingRun whole_run(const Itineraries& plan, Aim aim, Budget budget) const {
    Cooling cooling = cooling_for(problem_, plan, hurried_measure(), kStepsForFullHeat);
    cooling.may_overload = false;
    return {.problem = problem_,
            .plan = plan,
            .neighbours = input_.neighbours,
            .around = around_,
            .cooling = cooling,
            .budget = std::move(budget),
            .aim = aim,
            .most_agents = most_agents_};
  }

  [[nodiscard]] Itineraries insert_left_out(const Itineraries& plan) const {
    return operations_.anneal(whole_run(plan, Aim::insert, budget_.quiet()), 0).last;
  }

  /// Tries to serve the required tasks that a plan leaves out.
  void place(const Itineraries& plan, double steps, const Budget& budget) {
    const AnnealingRun shared = whole_run(plan, Aim::place, budget.quiet());
    const std::uint64_t seed = random_.next();
    std::vector<AnnealingResult> results(lanes_);
    budget_.workers->for_each(lanes_, [&](int lane, int worker) {
      AnnealingRun run = shared;
      run.from = run.to = kCoolnessOfPlacing;
      run.steps = steps / lanes_;
      run.budget.seed = seed + lane;
      if (worker != 0) run.budget.listener = nullptr;
      results[lane] = operations_.anneal(run, worker);
    });
    for (AnnealingResult& result : results) offer(std::move(result.best));
  }

  /// Then, under the objective `agents`, gives up the smallest route for as long as its tasks find
  /// other places.
  void place_and_spare_agents() {
    const double steps = kPlacingShare * planned_steps();
    const Budget budget = budget_.share(kPlacingShare);
    if (best_score_.unserved > 0) place(best_, steps, budget);
    if (problem_.objective() != Objective::agents) return;
    const auto size_of = [](const Itinerary& visits) {
      const auto tasks = std::ssize(visits) - std::ranges::count(visits, kNone, &Visit::task);
      return tasks == 0 ? kUnreachable : tasks;
    };
    while (best_score_.agents > 1 && !budget.spent()) {
      most_agents_ = best_score_.agents - 1;
      Itineraries fewer = best_;
      std::ranges::min_element(fewer, {}, size_of)->clear();
      fewer = insert_left_out(fewer);
      offer(fewer);
      if (best_score_.agents > most_agents_ && !fewer.empty()) place(fewer, steps, budget);
      if (best_score_.agents > most_agents_) break;
    }
    most_agents_ = best_score_.unserved > 0 ? std::numeric_limits<int>::max() : best_score_.agents;
  }

  [[nodiscard]] double planned_steps() const {
    const double steps = budget_.deadline
                             ? budget_.seconds_left() * effort::kRouteStepsPerSecond * lanes_
                             : input_.work_factor * usual_steps();
    const double places = static_cast<double>(problem_.place_nodes().size()) / problem_.tasks();
    const double slowness =
        operations_.has_rules
            ? effort::slowness_of_rules(operations_.searches, problem_.has(Feature::pairs),
                                        problem_.has(Feature::one_way))
            : 1;
    return 1 + steps / effort::slowness_of_route_steps(operations_.searches, places) / slowness;
  }

  [[nodiscard]] double usual_steps() const {
    const double steps = effort::usual_route_steps(problem_.tasks(), is_irregular());
    if (operations_.has_rules || !balances_routes(problem_)) return steps;
    return std::max(steps, effort::least_balancing_steps(problem_.tasks()));
  }

  [[nodiscard]] bool is_irregular() const {
    const auto differs = [&](const CompiledAgent& agent) {
      const CompiledAgent& first = problem_.agents().front();
      return agent.start != first.start || agent.end != first.end ||
             agent.capacity != first.capacity;
    };
    return balances_routes(problem_) || operations_.has_rules ||
           std::ranges::any_of(problem_.agents(), differs);
  }

  /// Into how many parts the plan is cut. With 1, each lane tries its luck on the whole.
  [[nodiscard]] int parts() const {
    if (balances_routes(problem_) || !problem_.features().within(kPartFeatures)) return 1;
    if (best_score_.unserved > 0 && operations_.has_rules) return 1;
    int trips = 0;
    for (const Itinerary& visits : current_) {
      const auto unloads = static_cast<int>(std::ranges::count(visits, kNone, &Visit::task));
      if (!visits.empty()) trips += operations_.has_rules ? 1 : std::max(1, unloads);
    }
    const int wanted = lanes_ * std::max(1, problem_.tasks() / (kUsualTasksInPart * lanes_));
    return std::max(1, std::min({wanted, kMostParts, trips / kLeastTripsInPart,
                                 problem_.tasks() / kLeastTasksInPart}));
  }

  [[nodiscard]] double per_task(double steps) const {
    return steps / problem_.tasks() / std::max(1.0, 1.0 * lanes_ / parts());
  }

  [[nodiscard]] Cooling cooling(double steps) const {
    return cooling_for(problem_, best_, operations_.measure, per_task(steps));
  }

  [[nodiscard]] bool can_polish() const { return input_.polish && has_long_trip(current_); }

  void polish() {
    if (can_polish())
      polish_long_trips(problem_, current_, input_.polish, operations_.measure, budget_);
  }

  void offer(Itineraries plan) {
    if (plan.empty()) return;
    if (!operations_.has_rules) relieve_overloads(problem_, around_, plan);
    const auto [score, fault] = evaluate(problem_, plan, operations_.measure);
    if (fault == kBrokenRule && !best_.empty()) return;
    if (!fault.empty()) throw std::logic_error(std::string(fault));
    if (score >= best_score_) return;
    best_ = std::move(plan);
    best_score_ = score;
  }

  void cool_repeatedly(double steps, const Budget& budget) {
    const auto count =
        static_cast<int>(std::clamp(per_task(steps) / kLongestCooling, 1.0, kMostCoolings));
    for (int left = count; left > 0 && !budget.spent(); --left) {
      cool(cooling(steps / count), steps / count, budget.share(1.0 / left));
    }
    if (count > 1) current_ = best_;
  }

  /// Begins with the best plan.
  void cool(const Cooling& cooling, double steps, const Budget& budget) {
    current_ = best_;
    overload_weight_ = cooling.least_overload_weight;
    const auto rounds =
        static_cast<int>(std::clamp(cooling.steps_per_task / kShortestRound, 1.0,
                                    !operations_.has_rules        ? kMostRounds
                                    : lanes_ == 1 && parts() == 1 ? 1
                                                                  : kMostRoundsUnderRules));
    for (int round = 0; round < rounds && !budget.spent(); ++round) {
      run_round(cooling, {1.0 * round / rounds, (round + 1.0) / rounds, steps / rounds,
                          budget.share(1.0 / (rounds - round))});
    }
  }

  void run_round(const Cooling& cooling, Round round) {
    const Clock::time_point began = Clock::now();
    const int count = parts();
    const Partition partition(problem_, current_, input_.neighbours, count, random_);
    // Joining and pricing the parts takes about twice as long as cutting them did.
    if (round.budget.deadline) *round.budget.deadline -= 2 * (Clock::now() - began);
    const int runs = count > 1 ? count : lanes_;
    const std::uint64_t seed = random_.next();
    std::vector<AnnealingResult> results(runs);
    budget_.workers->for_each(runs, [&](int run, int worker) {
      const int turns_left = (runs - 1) / lanes_ - run / lanes_ + 1;
      Round own{round.from, round.to, round.steps / runs, round.budget.share(1.0 / turns_left)};
      own.budget.seed = seed + run;
      results[run] = anneal(partition.part(run % count), cooling, std::move(own), worker);
    });
    if (count == 1) {
      for (const AnnealingResult& result : results) {
        if (!result.best.empty()) offer(partition.join({&result.best, 1}));
      }
      std::iter_swap(results.begin(),
                     std::ranges::min_element(results, {}, &AnnealingResult::energy));
      results.resize(1);
    }
    adopt(partition, results);
  }

  [[nodiscard]] AnnealingResult anneal(const Part& part, const Cooling& cooling, Round round,
                                       int worker) const {
    if (part.tasks.empty() || round.budget.spent()) {
      return {part.plan, part.plan, kUnreachable, overload_weight_};
    }
    round.budget.listener = [&](auto /*cost*/, auto /*bound*/) {
      if (worker == 0) budget_.report(best_score_.objective);
    };
    return operations_.anneal({.problem = part.problem,
                               .plan = part.plan,
                               .neighbours = input_.neighbours,
                               .around = around_,
                               .cooling = cooling,
                               .from = round.from,
                               .to = round.to,
                               .overload_weight = overload_weight_,
                               .steps = round.steps,
                               .budget = round.budget,
                               .most_agents = most_agents_},
                              worker);
  }

  void adopt(const Partition& partition, std::vector<AnnealingResult>& results) {
    std::vector<Itineraries> lasts;
    std::vector<Itineraries> bests;
    double log_weights = 0;
    for (AnnealingResult& result : results) {
      lasts.push_back(std::move(result.last));
      bests.push_back(result.best.empty() ? lasts.back() : std::move(result.best));
      log_weights += std::log(result.overload_weight);
    }
    overload_weight_ = std::exp(log_weights / static_cast<double>(results.size()));
    current_ = partition.join(lasts);
    if (results.size() > 1) offer(partition.join(bests));
  }

  const RouteSearchInput& input_;
  const Problem& problem_;
  const Budget& budget_;
  const Operations& operations_;
  std::vector<Surroundings> around_;
  Random random_;
  int lanes_;
  double overload_weight_ = 1;
  int most_agents_ = std::numeric_limits<int>::max();
  Itineraries current_;
  Itineraries best_;
  Score best_score_;
};

}  // namespace

Itineraries search_in_rounds(const RouteSearchInput& input, const Budget& budget,
                             const Operations& operations) {
  return Search(input, budget, operations).run();
}

}  // namespace gridtour::vrp
