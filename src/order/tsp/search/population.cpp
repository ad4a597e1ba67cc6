#include "order/tsp/search/population.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <optional>

namespace gridtour {
namespace {

Member member_of(const LocalSearch& search) {
  return {TourOrder(search.tour()), search.links(), search.cost()};
}

}  // namespace

Population::Population(const CandidateGraph& graph, const MakeImprover& make_improver, int threads)
    : graph_(graph) {
  for (int worker = 0; worker < threads; ++worker) {
    searches_.push_back(std::make_unique<LocalSearch>(graph, make_improver, 1));
  }
}

void Population::add(const LocalSearch& search) { members_.push_back(member_of(search)); }

void Population::grow(int size, const Seeder& seed, const Budget& budget) {
  std::vector<std::optional<Member>> newcomers(size - members_.size());
  budget.workers->for_each(static_cast<int>(newcomers.size()), [&](int index, int worker) {
    if (worker == 0) budget.report();
    if (budget.spent()) return;
    seed(*searches_[worker], index);
    newcomers[index] = member_of(*searches_[worker]);
  });
  for (std::optional<Member>& member : newcomers) {
    if (member) members_.push_back(std::move(*member));
  }
}

const Member& Population::best() const {
  return *std::ranges::min_element(members_, {}, &Member::cost);
}

void Population::evolve(int generations, Cost goal, Random& random, const Budget& budget) {
  constexpr double kFirstTemperature = 0.03;
  constexpr double kCoolingShare = 0.9;
  if (size() < 2) return;
  // The census stands still during a batch, so a batch must be a small part of the population.
  const int batch = std::clamp(size() / 8, std::min(2, size() / 2), 16);
  EdgeCensus census(members_);
  std::vector<EdgeAssembler> assemblers;
  for (const auto& search : searches_) {
    assemblers.emplace_back(search->improver(), census, graph_.shape.size());
  }
  std::vector<Change> changes(batch);
  std::vector<int> turns(size());
  std::iota(turns.begin(), turns.end(), 0);

  const double seconds = budget.seconds_left();
  int alike = 0;
  for (std::int64_t crosses = 0; alike < 2 * size() && !budget.spent(); crosses += batch) {
    const double done = budget.deadline ? 1 - budget.seconds_left() / seconds
                                        : static_cast<double>(crosses) / size() / generations;
    if (done >= 1 || best().cost <= goal) break;
    const double temperature = static_cast<double>(graph_.typical_cost) * kFirstTemperature *
                               std::max(0.0, 1 - done / kCoolingShare);
    random.shuffle(turns);
    const std::uint64_t seed = random.next();
    std::atomic<int> differences = 0;
    budget.workers->for_each(batch, [&](int index, int worker) {
      Random own(seed, index);
      differences += assemblers[worker].cross(members_[turns[index]],
                                              members_[turns[batch + index]], temperature, own);
      changes[index] = assemblers[worker].changed();
    });
    for (const Change& change : changes) census.update(change);
    alike = differences == 0 ? alike + batch : 0;
    budget.report(best().cost);
  }
}

}  // namespace gridtour
