#include "order/tsp/search/tour_search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "order/tsp/search/first_tour.hpp"
#include "order/tsp/search/population.hpp"

namespace gridtour {
namespace {

// Many shallow steps gain more in the same time than a few deep ones, except for a last descent.
constexpr Depth kFirstDepth{3, 10};
constexpr Depth kMemberDepth{3, 5};
constexpr Depth kKickDepth{3, 10};
constexpr Depth kTimedKickDepth{3, 30};
constexpr Depth kFinalDepth{4, 5};
constexpr std::int64_t kCrowdedWork = 400;  // For each node, in the first descent.
/// With fewer members than this, kicks make better use of the time.
constexpr int kLeastMembers = 9;
constexpr int kLeastTimedMembers = 12;

// Shares of the time that is left.
constexpr double kPopulationShare = 0.92;
constexpr double kGrowingShare = 0.5;

// Against the clock, a descent starts only from this share of the nodes: those with most slack.
constexpr double kFirstDescentShare = 0.35;
constexpr double kFinalDescentShare = 0.3;

}  // namespace

TourSearch::TourSearch(CandidateGraph graph, const NeighbourLists& neighbours,
                       MakeImprover make_improver, const Budget& budget)
    : graph_(std::move(graph)),
      neighbours_(neighbours),
      make_improver_(std::move(make_improver)),
      search_(graph_, make_improver_, budget.workers->count()),
      random_(budget.seed) {
  const Clock::time_point began = Clock::now();
  // A first tour that is cut short is several percent longer than one that is finished.
  const Budget first = budget.with_grace();
  search_.start(first_tour(graph_, neighbours_, search_.improver(), {}, first));
  search_.descend(kFirstDepth, first, budget.deadline ? kFirstDescentShare : 1);
  seconds_for_a_tour_ = seconds_since(began);
  is_crowded_ = search_.work() > kCrowdedWork * graph_.shape.size();
}

void TourSearch::consider(std::vector<int> tour, const Budget& budget) {
  std::vector<int> held = search_.tour();
  const Cost held_cost = cost();
  search_.start(std::move(tour));
  search_.descend(kFirstDepth, budget.quiet());
  if (held_cost < cost()) search_.start(std::move(held));
}

int TourSearch::affordable_members(const Budget& budget) const {
  constexpr double kMostMembers = 300;
  constexpr double kMostNodes = 1.5e6;  // Of all members: about 70 MB, except on huge tours.
  const double seconds = budget.seconds_left() * budget.workers->count();
  return static_cast<int>(
      std::min({kGrowingShare * seconds / (seconds_for_a_tour_ + 1e-9), kMostMembers,
                std::max(kMostNodes / graph_.shape.size(), 2.0 * kLeastMembers)}));
}

void TourSearch::recombine(const Amount& amount, Cost goal, const Budget& budget) {
  constexpr float kNoise = 0.3F;
  Population population(graph_, make_improver_, budget.workers->count());
  population.add(search_);
  const std::uint64_t seed = random_.next();
  const Budget silent{.deadline = budget.deadline, .stop = budget.stop};
  const auto seed_member = [&](LocalSearch& search, int member) {
    const Noise noise{Random(seed, member).next(), kNoise};
    search.start(first_tour(graph_, neighbours_, search.improver(), noise, silent));
    search.descend(kMemberDepth, silent);
  };
  population.grow(amount.members, seed_member, budget.share(kGrowingShare));
  population.evolve(amount.generations, goal, random_, budget);
  if (population.best().cost < cost()) search_.start(population.best().order.tour());
}

void TourSearch::improve(Amount amount, Cost goal, const Budget& budget) {
  if (!budget.deadline && amount.members >= kLeastMembers && cost() > goal) {
    if (is_crowded_) amount.members = std::max(kLeastMembers, amount.members / 2);
    recombine(amount, goal, budget);
  }
  if (budget.deadline) {
    amount.kick_work = std::numeric_limits<std::int64_t>::max();
    // A population that has become alike early makes way for a new one.
    const Budget part = budget.share(kPopulationShare);
    while ((amount.members = affordable_members(part)) >= kLeastTimedMembers && cost() > goal &&
           !part.spent()) {
      recombine(amount, goal, part);
    }
  }
  if (cost() > goal && !is_crowded_)
    search_.descend(kFinalDepth, budget, budget.deadline ? kFinalDescentShare : 1);
  search_.kick({budget.deadline ? kTimedKickDepth : kKickDepth, amount.kick_work, goal}, random_,
               budget);
}

}  // namespace gridtour
