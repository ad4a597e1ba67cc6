#include "problem/ties.hpp"

#include <algorithm>
#include <bitset>
#include <functional>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "job/precedence.hpp"

namespace gridtour {
namespace {

constexpr std::size_t kMostTasksReduced = 4096;

/// The transitive reduction. Files often list every task that must come before another.
void drop_implied(std::vector<Tie>& ties, std::span<const int> in_order,
                  std::span<const int> depths) {
  std::vector<std::bitset<kMostTasksReduced>> ancestors(ties.size());
  for (const int task : in_order) {
    std::vector<int> given = std::exchange(ties[task].predecessors, {});
    std::ranges::stable_sort(given, std::greater(), [&](int other) { return depths[other]; });
    for (const int other : given) {
      if (ancestors[task][other]) continue;
      ties[task].predecessors.push_back(other);
      (ancestors[task] |= ancestors[other]).set(other);
    }
  }
}

}  // namespace

Ties::Ties(std::vector<Tie> ties) : ties_(std::move(ties)) {
  bool has_predecessors = false;
  for (int task = 0; task < std::ssize(ties_); ++task) {
    const Tie& tie = ties_[task];
    has_pairs_ = has_pairs_ || tie.partner != kNone;
    has_predecessors = has_predecessors || !tie.predecessors.empty();
    if (tie.order == kNone) continue;
    if (tie.order >= orders()) members_.resize(tie.order + 1);
    members_[tie.order].push_back(task);
  }
  if (has_predecessors) note_precedence();
  if (!has_predecessors && !has_pairs_ && members_.empty()) ties_.clear();
}

void Ties::note_precedence() {
  const auto tasks = static_cast<int>(ties_.size());
  std::vector<std::vector<int>> given;
  for (const Tie& tie : ties_) given.push_back(tie.predecessors);
  const std::vector<int> in_order = topological_order(given);
  depths_.resize(tasks);
  for (const int task : in_order) {
    for (const int other : given[task]) depths_[task] = std::max(depths_[task], depths_[other] + 1);
  }
  if (ties_.size() <= kMostTasksReduced) drop_implied(ties_, in_order, depths_);

  successors_.resize(tasks);
  DisjointSets joined(tasks);
  for (int task = 0; task < tasks; ++task) {
    for (const int other : ties_[task].predecessors) {
      successors_[other].push_back(task);
      joined.join(other, task);
    }
  }
  families_.resize(tasks);
  for (int task = 0; task < tasks; ++task) {
    family_of_.push_back(joined.find(task));
    families_[family_of_.back()].push_back(task);
  }
}

Ties Ties::among(std::span<const int> tasks) const {
  if (empty()) return {};
  std::vector<int> numbers(ties_.size(), kNone);
  for (int k = 0; k < std::ssize(tasks); ++k) numbers[tasks[k]] = k;
  std::vector<int> order_numbers(members_.size(), kNone);
  int orders_kept = 0;
  std::vector<Tie> kept;
  for (const int task : tasks) {
    Tie& tie = kept.emplace_back(ties_[task]);
    if (tie.partner != kNone) tie.partner = numbers[tie.partner];
    if (tie.order != kNone) {
      if (order_numbers[tie.order] == kNone) order_numbers[tie.order] = orders_kept++;
      tie.order = order_numbers[tie.order];
    }
    for (int& other : tie.predecessors) other = numbers[other];
    std::erase(tie.predecessors, kNone);
  }
  return Ties(std::move(kept));
}

}  // namespace gridtour
