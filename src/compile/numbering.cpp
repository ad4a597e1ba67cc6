#include "compile/numbering.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <utility>

#include "order/greedy/single_loads.hpp"

namespace gridtour {
namespace {

template <class Visit>
void for_each_reference(ProblemDraft& problem, Visit&& visit) {
  for (int& depot : problem.depots) visit(depot);
  for (CompiledAgent& agent : problem.agents) {
    if (agent.start != kNone) visit(agent.start);
    if (agent.end != kNone) visit(agent.end);
  }
  for (int& place : problem.place_nodes) visit(place);
}

/// Moves bit k of 32 to bit 2k.
std::uint64_t spread(std::uint64_t bits) {
  bits = (bits | bits << 16) & 0x0000ffff0000ffff;
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | bits << 2) & 0x3333333333333333;
  return (bits | bits << 1) & 0x5555555555555555;
}

struct Keyed {
  std::uint64_t key = 0;
  int site = 0;
};

void sort_along_curve(const Locator& locator, std::vector<Keyed>& sites) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  std::array low{kInfinity, kInfinity};
  std::array high{-kInfinity, -kInfinity};
  for (const Keyed& entry : sites) {
    for (const int axis : {0, 1}) {
      low[axis] = std::min(low[axis], locator.coordinates(entry.site)[axis]);
      high[axis] = std::max(high[axis], locator.coordinates(entry.site)[axis]);
    }
  }
  const double scale = 0x1p31 / std::max({high[0] - low[0], high[1] - low[1], 1e-200});
  for (Keyed& entry : sites) {
    for (const int axis : {0, 1}) {
      const double along = (locator.coordinates(entry.site)[axis] - low[axis]) * scale;
      entry.key |= spread(static_cast<std::int64_t>(along)) << axis;
    }
  }
  std::ranges::sort(sites, [&](const Keyed& a, const Keyed& b) {
    if (a.key != b.key) return a.key < b.key;
    const double* p = locator.coordinates(a.site);
    const auto [mine, theirs] =
        std::mismatch(p, p + locator.dimensions(), locator.coordinates(b.site));
    return mine == p + locator.dimensions() ? a.site < b.site : *mine < *theirs;
  });
}

void drop_repeats(ProblemDraft& problem, int nodes) {
  std::vector<int> listed_by(nodes, kNone);
  int kept = 0;
  int next = 0;
  for (int task = 0; task < problem.tasks(); ++task) {
    for (; next < problem.place_starts[task + 1]; ++next) {
      const int node = problem.place_nodes[next];
      if (std::exchange(listed_by[node], task) != task) problem.place_nodes[kept++] = node;
    }
    problem.place_starts[task + 1] = kept;
  }
  problem.place_nodes.resize(kept);
}

}  // namespace

void number_nodes(const Locator& locator, int mergeable, std::vector<int>& nodes,
                  CompiledJob& compiled) {
  ProblemDraft& problem = compiled.draft;
  nodes.resize(locator.sites(), kNone);
  std::vector<Keyed> sites;
  sites.reserve(problem.place_nodes.size() + problem.depots.size() + 2 * problem.agents.size());
  for_each_reference(problem, [&](int site) {
    if (std::exchange(nodes[site], 0) == kNone) sites.push_back({0, site});
  });
  // Single loads are carried in input order, for which input order is the quickest in memory.
  if (compiled.map || !has_single_loads(problem.agents, problem.depots, problem.loads))
    sort_along_curve(locator, sites);

  const int dimensions = compiled.dimensions = locator.dimensions();
  compiled.coordinates.reserve(compiled.map ? 0 : sites.size() * dimensions);
  problem.regions.reserve(sites.size());
  const double* previous = nullptr;
  int previous_site = 0;
  for (const Keyed& entry : sites) {
    const double* point = locator.coordinates(entry.site);
    if (previous == nullptr || std::max(entry.site, previous_site) >= mergeable ||
        !std::equal(point, point + dimensions, previous)) {
      ++compiled.nodes;
      problem.regions.push_back(locator.region(entry.site));
      if (compiled.map) {
        compiled.cells.push_back({static_cast<int>(point[0]), static_cast<int>(point[1])});
      } else {
        compiled.coordinates.insert(compiled.coordinates.end(), point, point + dimensions);
      }
    }
    previous = point;
    previous_site = entry.site;
    nodes[entry.site] = compiled.nodes - 1;
  }
  for_each_reference(problem, [&](int& site) { site = nodes[site]; });
  for (BinAtNode& bin : compiled.bins) bin.node = nodes[bin.node];
  for (const Keyed& entry : sites) nodes[entry.site] = kNone;

  if (problem.place_nodes.size() > problem.loads.size()) drop_repeats(problem, compiled.nodes);
  std::vector<bool> is_depot(compiled.nodes);
  std::erase_if(problem.depots, [&](int depot) {
    const bool repeats = is_depot[depot];
    is_depot[depot] = true;
    return repeats;
  });
}

}  // namespace gridtour
