#include "problem/condensation.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "base/none.hpp"

namespace gridtour {

Condensation::Condensation(int components, std::vector<std::pair<int, int>> steps)
    : starts_(components + 1) {
  std::ranges::sort(steps);
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
  for (const auto& [from, to] : steps) {
    ++starts_[from + 1];
    successors_.push_back(to);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

bool Condensation::leads(int from, int to) const {
  if (from >= to) return from == to;
  std::unordered_set<int> seen;
  for (std::vector<int> open{from}; !open.empty();) {
    const int here = open.back();
    open.pop_back();
    for (const int next : successors(here)) {
      if (next == to) return true;
      if (next < to && seen.insert(next).second) open.push_back(next);
    }
  }
  return false;
}

std::vector<bool> Condensation::after(int component) const {
  std::vector<bool> marked(size(), component == kNone);
  if (component == kNone) return marked;
  marked[component] = true;
  for (; component < size(); ++component) {
    if (!marked[component]) continue;
    for (const int next : successors(component)) marked[next] = true;
  }
  return marked;
}

std::vector<bool> Condensation::before(std::vector<bool> marked) const {
  for (int component = size(); component-- > 0;) {
    for (const int next : successors(component)) {
      if (marked[next]) marked[component] = true;
    }
  }
  return marked;
}

std::vector<bool> Condensation::before(int component) const {
  std::vector<bool> marked(size(), component == kNone);
  if (component == kNone) return marked;
  marked[component] = true;
  return before(std::move(marked));
}

}  // namespace gridtour
