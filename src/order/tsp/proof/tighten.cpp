#include "order/tsp/proof/tighten.hpp"

#include <algorithm>

namespace gridtour::proof {
namespace {

/// A series of moves ends after this many without a gain, or when it has lost this much.
constexpr int kMostIdleMoves = 12;
constexpr double kMostLoss = 0.9;
constexpr int kMostPasses = 3;
constexpr std::int64_t kWorkPerTouchedNode = 50;

}  // namespace

CombTightener::CombTightener(const Support& support, ProofState& state)
    : support_(support),
      state_(state),
      in_handle_(support.size()),
      tooth_of_(support.size(), kNone),
      attachment_(support.size()),
      attached_(support.size()),
      listed_(support.size()) {}

CutPtr CombTightener::tighten(const Cut& comb) {
  sets_ = comb.sets;
  const int count = static_cast<int>(sets_.size());
  halves_.assign(count, {0, 0});
  for (const int node : sets_[kHandle]) in_handle_[node] = 1;
  for (int tooth = 1; tooth < count; ++tooth) {
    for (const int node : sets_[tooth]) {
      tooth_of_[node] = tooth;
      ++halves_[tooth][in_handle_[node]];
    }
  }
  bool improved = false;
  for (int turn = 0, idle = 0; idle < count && turn < kMostPasses * count; ++turn) {
    const bool gained = improve(turn % count);
    idle = gained ? 1 : idle + 1;
    improved = improved || gained;
  }
  for (const NodeSet& set : sets_) {
    for (const int node : set) {
      in_handle_[node] = 0;
      tooth_of_[node] = kNone;
    }
  }
  return improved ? comb_cut(std::move(sets_), support_.size()) : nullptr;
}

bool CombTightener::is_in(int node, int index) const {
  return index == kHandle ? in_handle_[node] != 0 : tooth_of_[node] == index;
}

/// Teeth stay disjoint, and each keeps a node on both sides of the handle.
bool CombTightener::may_move(int node, int index) const {
  const int tooth = tooth_of_[node];
  if (tooth == kNone) return true;
  return (index == kHandle || index == tooth) && halves_[tooth][in_handle_[node]] > 1;
}

double CombTightener::change_by_moving(int node, int index) const {
  const double by_joining = 2 - 2 * attachment_[node];
  return is_in(node, index) ? -by_joining : by_joining;
}

void CombTightener::move(int node, int index) {
  int& tooth = tooth_of_[node];
  if (tooth != kNone) --halves_[tooth][in_handle_[node]];
  if (index == kHandle) {
    in_handle_[node] ^= 1;
  } else {
    tooth = tooth == kNone ? index : kNone;
  }
  if (tooth != kNone) ++halves_[tooth][in_handle_[node]];
}

void CombTightener::attach(int node, double sign) {
  for (const Support::Arc& arc : support_.arcs(node)) {
    if (!attached_.has(arc.to)) {
      attached_.add(arc.to);
      attachment_[arc.to] = 0;
      touched_.push_back(arc.to);
    }
    attachment_[arc.to] += sign * arc.use;
  }
}

/// A place in `border_`, or kNone. Among equals the newest wins, which follows a path to its end.
int CombTightener::best_move(int index) const {
  int best = kNone;
  double least = kMostLoss;
  for (int place = static_cast<int>(border_.size()) - 1; place >= 0; --place) {
    const double change = change_by_moving(border_[place], index);
    if (change < least - kRoundOff && may_move(border_[place], index)) {
      least = change;
      best = place;
    }
  }
  return best;
}

/// Moves the best node again and again, each only once, then keeps the best part of that series.
bool CombTightener::improve(int index) {
  NodeSet& set = sets_[index];
  attached_.clear();
  listed_.clear();
  touched_.clear();
  border_.clear();
  for (const int node : set) attach(node, 1);
  const auto list = [&](int node) {
    if (listed_.has(node) || change_by_moving(node, index) >= kMostLoss) return;
    listed_.add(node);
    border_.push_back(node);
  };
  for (const int node : touched_) list(node);

  NodeSet moved;
  std::size_t kept = 0;
  double change = 0;
  while (moved.size() < kept + kMostIdleMoves && change < kMostLoss) {
    const int place = best_move(index);
    if (place == kNone) break;
    const int node = border_[place];
    border_.erase(border_.begin() + place);
    change += change_by_moving(node, index);
    move(node, index);
    moved.push_back(node);
    attach(node, is_in(node, index) ? 1 : -1);
    for (const Support::Arc& arc : support_.arcs(node)) list(arc.to);
    if (change < -kRoundOff) {
      change = 0;
      kept = moved.size();
    }
  }
  state_.charge(kWorkPerTouchedNode * (std::ssize(touched_) + std::ssize(moved)));
  for (; moved.size() > kept; moved.pop_back()) move(moved.back(), index);
  set.insert(set.end(), moved.begin(), moved.end());
  if (kept > 0) std::erase_if(set, [&](int node) { return !is_in(node, index); });
  return kept > 0;
}

}  // namespace gridtour::proof
