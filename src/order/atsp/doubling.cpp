#include "order/atsp/doubling.hpp"

#include <algorithm>
#include <utility>

#include "order/atsp/assignment.hpp"

namespace gridtour::atsp {

Proof prove_directed(const ProofTask& task, Cost offset, const Budget& budget) {
  constexpr Cost kRoom = Cost{1} << 54;
  const int size = task.costs.size();
  const Cost known = cost_of_tour(task.costs, task.tour);
  if (known == 0) return {task.tour, 0, 0, true};
  // Costs are rounded down to this unit, if the surcharges would not fit otherwise.
  const Cost unit = known / (kRoom / size) + 1;
  const Cost step = unit == 1 ? task.granularity : 1;
  const Cost surcharge = (known / unit / step + 1) * step;

  ProofTask doubled{.costs = CostMatrix::filled(
                        2 * size,
                        [&](int a, int b) {
                          if (a / 2 == b / 2) return Cost{0};
                          if (a % 2 == b % 2) return 2 * surcharge;
                          if (a % 2 == 0) std::swap(a, b);
                          return surcharge + std::min(surcharge, task.costs(a / 2, b / 2) / unit);
                        }),
                    .granularity = step,
                    .work_limit = task.work_limit};
  for (const int node : task.tour)
    doubled.tour.insert(doubled.tour.end(), {2 * node, 2 * node + 1});
  doubled.tolerance = task.tolerance * static_cast<double>(offset) /
                      static_cast<double>(unit * surcharge * (size + 1));
  Proof proof = prove_tour(doubled, budget);

  const auto arrival = std::ranges::find(proof.tour, 0);
  std::rotate(proof.tour.begin(), arrival, proof.tour.end());
  if (proof.tour[1] != 1) std::ranges::reverse(proof.tour);
  std::erase_if(proof.tour, [](int node) { return node % 2 == 1; });
  for (int& node : proof.tour) node /= 2;
  proof.cost = cost_of_tour(task.costs, proof.tour);
  proof.bound = std::max<Cost>(0, proof.bound - size * surcharge) * unit;
  return proof;
}

}  // namespace gridtour::atsp
