#include "order/tsp/proof/state.hpp"

#include <algorithm>
#include <numeric>

#include "problem/effort.hpp"

namespace gridtour::proof {
namespace {

constexpr std::int64_t kWorkBetweenReports = 10'000'000;

}  // namespace

ProofState::ProofState(const ProofTask& task, const Budget& budget)
    : task_(task),
      budget_(budget),
      tour_(task.tour),
      unit_(std::max<Cost>(task.granularity, 1)),
      next_report_(kWorkBetweenReports) {
  offer(task.tour);
  if (size() <= 3) {
    bound_ = cost_;
  } else {
    survey();
  }
}

void ProofState::survey() {
  Cost divisor = 0;
  Wide twice_bound = 0;  // Each node has two edges, at best its two shortest.
  for (int a = 0; a < size(); ++a) {
    const Cost* row = costs().row(a);
    Cost least = kUnreachable;
    Cost second = kUnreachable;
    for (int b = 0; b < size(); ++b) {
      if (row[b] >= second || b == a) continue;
      second = std::max(least, row[b]);
      least = std::min(least, row[b]);
    }
    twice_bound += least + second;
    for (int b = 0; b < a && divisor != 1; ++b) {
      if (divisor == 0 || row[b] % divisor != 0) divisor = std::gcd(divisor, row[b]);
    }
    charge(effort::kProofWorkPerSurveyedEntry * size());
    if (must_stop()) {
      divisor = 1;
      break;
    }
  }
  unit_ = std::lcm(unit_, std::max<Cost>(divisor, 1));
  update_wanted();
  raise_bound(static_cast<Cost>(twice_bound / 2));
}

void ProofState::update_wanted() {
  const auto allowance = static_cast<Cost>(task_.tolerance * static_cast<double>(cost_));
  const Cost enough = cost_ - allowance;
  wanted_ = enough > 0 ? (enough - 1) / unit_ * unit_ : -1;
}

bool ProofState::offer(const std::vector<int>& tour) {
  Cost cost = 0;
  bool uses_fixed = !task_.fixed;
  for (std::size_t i = 0; i < tour.size(); ++i) {
    const int next = tour[(i + 1) % tour.size()];
    cost = std::min(cost + costs()(tour[i], next), kUnreachable);
    uses_fixed = uses_fixed || is_fixed(tour[i], next);
  }
  const bool better = uses_fixed && cost < cost_;
  if (better) {
    tour_ = tour;
    cost_ = cost;
  }
  update_wanted();
  return better;
}

void ProofState::raise_bound(Cost bound) {
  // Tours that were not worth finding may have been dropped unseen, so nothing more is known of
  // them than that they cost over `wanted_`.
  const Cost known = std::clamp<Cost>(bound, 0, wanted_ + 1);
  bound_ = std::max(bound_, std::min(cost_, (known + unit_ - 1) / unit_ * unit_));
}

bool ProofState::must_stop() {
  if (work_ >= next_report_) {
    next_report_ = work_ + kWorkBetweenReports;
    budget_.report(cost_, bound_);
  }
  stopped_ = stopped_ ||
             (task_.work_limit && work_ / effort::kProofWorkPerMicrosecond >= *task_.work_limit) ||
             budget_.spent();
  return stopped_;
}

}  // namespace gridtour::proof
