#include "order/tsp/proof/separator.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "order/tsp/proof/combs.hpp"
#include "order/tsp/proof/subtours.hpp"
#include "order/tsp/proof/teeth.hpp"
#include "order/tsp/proof/tighten.hpp"

namespace gridtour::proof {
namespace {

constexpr std::int64_t kWorkPerCheckedNode = 8;
constexpr std::size_t kMostPooledCuts = 4000;
/// Combs with less slack are worth tightening: new and binding ones, and those of the pool.
constexpr double kPromisingSlack = 0.3;
constexpr double kPromisingPooledSlack = 0.1;
constexpr int kMostShrinkings = 4;

/// The broken cuts of one round.
class Harvest {
 public:
  Harvest(const Support& support, ProofState& state)
      : support_(support), state_(state), tightener_(support, state) {}

  [[nodiscard]] int size() const { return static_cast<int>(found_.size()); }

  /// Keeps a cut if it is broken. A comb with less than `slack` is tightened first.
  void consider(const CutPtr& cut, double slack) {
    if (!cut || !seen_.insert(cut->hash).second || state_.must_stop()) return;
    const double violation = measure(*cut);
    const CutPtr tighter =
        cut->is_comb() && violation > -slack ? tightener_.tighten(*cut) : nullptr;
    if (!tighter) {
      keep(cut, violation);
    } else if (seen_.insert(tighter->hash).second) {
      keep(tighter, measure(*tighter));
    }
  }
  void consider(const std::vector<CutPtr>& cuts, double slack) {
    for (const CutPtr& cut : cuts) consider(cut, slack);
  }

  void add_subtours() {
    consider(find_subtours(support_, state_), 0);
    if (size() > 0) consider(find_loose_stretches(support_, state_), 0);
  }

  void add_with_new_teeth(const std::vector<CutPtr>& cuts) {
    ToothFitter fitter(support_, state_);
    for (const CutPtr& cut : cuts) fitter.stock(*cut);
    for (const CutPtr& cut : cuts) {
      if (state_.must_stop()) return;
      for (const NodeSet& set : cut->sets) {
        if (set.size() > 2) consider(fitter.fit(set, kPromisingSlack), kPromisingSlack);
      }
    }
  }

  /// Combs on the same teeth mostly mend the same fault, so only the best of them is taken.
  std::vector<CutPtr> best(int most) {
    std::stable_sort(found_.begin(), found_.end(),
                     [](const Found& p, const Found& q) { return p.merit > q.merit; });
    std::vector<CutPtr> cuts;
    NodeMarks in_teeth(support_.size());
    const auto is_taken = [&](const NodeSet& tooth) {
      return std::all_of(tooth.begin(), tooth.end(), [&](int node) { return in_teeth.has(node); });
    };
    for (const Found& found : found_) {
      if (std::ssize(cuts) >= most) break;
      const std::span teeth = std::span(found.cut->sets).subspan(1);
      if (!teeth.empty() && std::all_of(teeth.begin(), teeth.end(), is_taken)) continue;
      for (const NodeSet& tooth : teeth) {
        for (const int node : tooth) in_teeth.add(node);
      }
      cuts.push_back(found.cut);
    }
    return cuts;
  }

 private:
  struct Found {
    CutPtr cut;
    double merit;
  };

  double measure(const Cut& cut) {
    state_.charge(kWorkPerCheckedNode * cut.members());
    return support_.violation(cut);
  }
  /// Small cuts make sparse rows, and so a quick LP.
  void keep(const CutPtr& cut, double violation) {
    if (violation <= kLeastViolation) return;
    found_.push_back({cut, violation / std::sqrt(std::sqrt(static_cast<double>(cut->members())))});
  }

  const Support& support_;
  ProofState& state_;
  CombTightener tightener_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Found> found_;
};

}  // namespace

std::vector<CutPtr> Separator::subtours(const Support& support) {
  Harvest harvest(support, state_);
  harvest.add_subtours();
  return harvest.best(support.size());
}

std::vector<CutPtr> Separator::subtours_and_combs(const Support& support,
                                                  const std::vector<CutPtr>& binding) {
  remember(binding);
  // Each cut makes every simplex step slower, and many of a round's cuts mend the same fault.
  const int plenty = 20 + support.size() / 15;
  Harvest harvest(support, state_);
  harvest.add_subtours();
  if (harvest.size() >= plenty / 4) return harvest.best(support.size());
  std::vector<CutPtr> promising = find_blossoms(support, kPromisingSlack, state_);
  promising.insert(promising.end(), binding.begin(), binding.end());
  harvest.consider(promising, kPromisingSlack);
  for (const Pooled& pooled : pool_) harvest.consider(pooled.cut, kPromisingPooledSlack);
  for (int shrinking = 0; shrinking < kMostShrinkings; ++shrinking) {
    const std::vector<CutPtr> combs = find_combs(support, kPromisingSlack, random_, state_);
    harvest.consider(combs, kPromisingSlack);
    promising.insert(promising.end(), combs.begin(), combs.end());
    if (harvest.size() >= plenty / 8) break;
  }
  harvest.add_with_new_teeth(promising);
  return harvest.best(plenty);
}

void Separator::remember(const std::vector<CutPtr>& binding) {
  ++round_;
  for (const CutPtr& cut : binding) {
    const auto [entry, is_new] = place_by_hash_.try_emplace(cut->hash, pool_.size());
    if (is_new) pool_.push_back({cut});
    pool_[entry->second].last_binding = round_;
  }
  if (pool_.size() <= std::max(kMostPooledCuts, 4 * binding.size())) return;
  std::stable_sort(pool_.begin(), pool_.end(), [](const Pooled& p, const Pooled& q) {
    return p.last_binding > q.last_binding;
  });
  pool_.resize(pool_.size() * 3 / 4);
  place_by_hash_.clear();
  for (std::size_t place = 0; place < pool_.size(); ++place) {
    place_by_hash_[pool_[place].cut->hash] = place;
  }
}

}  // namespace gridtour::proof
