#include "order/tsp/proof/cut.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace gridtour::proof {
namespace {

/// Sorts a set, and says whether it holds some nodes but not all, each once.
bool tidy_set(NodeSet& set, int size) {
  std::sort(set.begin(), set.end());
  return !set.empty() && std::ssize(set) < size &&
         std::adjacent_find(set.begin(), set.end()) == set.end();
}

/// A sorted set, or its complement if that is smaller: they have one border.
NodeSet smaller_side(NodeSet set, int size) {
  const auto twice = 2 * std::ssize(set);
  if (twice < size || (twice == size && set.front() == 0)) return set;
  NodeSet others;
  auto member = set.begin();
  for (int node = 0; node < size; ++node) {
    if (member != set.end() && *member == node) {
      ++member;
    } else {
      others.push_back(node);
    }
  }
  return others;
}

CutPtr shared_cut(std::vector<NodeSet> sets, int limit, Cut::Kind kind) {
  std::uint64_t hash = 0;
  for (const NodeSet& set : sets) hash += hash_of(set);
  return std::make_shared<const Cut>(Cut{std::move(sets), limit, kind, hash});
}

}  // namespace

std::int64_t Cut::members() const {
  std::int64_t count = 0;
  for (const NodeSet& set : sets) count += std::ssize(set);
  return count;
}

std::uint64_t hash_of(const NodeSet& set) {
  std::uint64_t sum = 0;
  for (const int node : set) sum += Random::mix(node + 1);
  return Random::mix(sum);
}

CutPtr subtour_cut(NodeSet set, int size) {
  if (!tidy_set(set, size)) return nullptr;
  return shared_cut({smaller_side(std::move(set), size)}, 2, Cut::Kind::kValid);
}

CutPtr comb_cut(std::vector<NodeSet> sets, int size) {
  const int teeth = static_cast<int>(sets.size()) - 1;
  if (teeth < 3 || teeth % 2 == 0) return nullptr;
  for (NodeSet& set : sets) {
    if (!tidy_set(set, size)) return nullptr;
  }
  std::vector<bool> in_handle(size);
  std::vector<bool> in_tooth(size);
  for (const int node : sets[0]) in_handle[node] = true;
  for (int tooth = 1; tooth <= teeth; ++tooth) {
    std::size_t inside = 0;
    for (const int node : sets[tooth]) {
      if (in_tooth[node]) return nullptr;
      in_tooth[node] = true;
      inside += in_handle[node] ? 1 : 0;
    }
    if (inside == 0 || inside == sets[tooth].size()) return nullptr;
  }
  sets[0] = smaller_side(std::move(sets[0]), size);
  return shared_cut(std::move(sets), 3 * teeth + 1, Cut::Kind::kValid);
}

CutPtr branch_cut(NodeSet set, Cut::Kind kind) {
  std::sort(set.begin(), set.end());
  return shared_cut({std::move(set)}, kind == Cut::Kind::kAtMost ? 2 : 4, kind);
}

}  // namespace gridtour::proof
