#include "planner/screen.hpp"

#include <fmt/format.h>
#include <gridtour/solve.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "model/text.hpp"
#include "planner/locator.hpp"
#include "planner/numbering.hpp"
#include "planner/validate.hpp"

namespace gridtour {
namespace {

/// Until `number_nodes`, the problem holds the locator's sites in place of nodes.
class Screener {
 public:
  Screener(const Job& job, Screened& result)
      : job_(job),
        result_(result),
        problem_(result.problem),
        locator_(job, result.map ? &*result.map : nullptr, result.warnings) {}

  void run(const ScreenOptions& options) {
    problem_.objective = job_.objective;
    for (const Place& depot : job_.depots) {
      problem_.depots.push_back(locator_.stand(depot, "the depot"));
    }
    add_walkers(options.start_pattern);
    const int anchors = locator_.sites();
    locate_targets();
    place_walkers(options.region_choice);
    add_tasks();
    if (!job_.allow_unserved && !result_.unserved.empty()) result_.feasible = false;

    // Under TSPLIB's rounding a detour can be shorter, so two targets at one point stay two nodes.
    const bool is_unrounded = job_.metric == Metric::euclidean ||
                              job_.metric == Metric::manhattan || job_.metric == Metric::chebyshev;
    const bool is_metric = result_.map || (!job_.matrix && is_unrounded);
    number_nodes(locator_, is_metric ? locator_.sites() : anchors, result_);
  }

 private:
  void add_walkers(std::string_view start_pattern) {
    int shared_start = problem_.depots.empty() ? kNone : problem_.depots.front();
    if (job_.start) shared_start = locator_.stand(*job_.start, "the start");
    const auto site_of = [&](const End& end, std::string_view what) {
      return end.kind == End::Kind::place ? locator_.stand(end.place, what) : kNone;
    };
    const int shared_end = site_of(job_.end, "the end");
    for (const Agent& agent : job_.agents) {
      const std::size_t number = problem_.walkers.size();
      Walker walker{.start = shared_start, .end = shared_end};
      if (agent.start) {
        walker.start =
            locator_.stand(*agent.start, fmt::format(fmt::runtime(start_pattern), number));
      }
      if (agent.end) walker.end = site_of(*agent.end, fmt::format("agent {}'s end", number));
      if ((agent.end ? agent.end->kind : job_.end.kind) == End::Kind::start) {
        walker.end = walker.start;
        walker.loops = walker.start == kNone;
      }
      if (const auto capacity = agent.capacity ? agent.capacity : job_.capacity) {
        walker.capacity = to_load(*capacity);
      }
      problem_.walkers.push_back(walker);
    }
  }

  void locate_targets() {
    faults_.reserve(job_.targets.size());
    site_starts_.reserve(job_.targets.size() + 1);
    for (int target = 0; target < static_cast<int>(job_.targets.size()); ++target) {
      site_starts_.push_back(locator_.sites());
      faults_.push_back(locator_.serve(target));
    }
    site_starts_.push_back(locator_.sites());
  }

  /// The first region to hold the most targets, and the others that hold the same ones.
  [[nodiscard]] std::vector<int> busiest_regions() const {
    std::map<int, std::vector<int>> targets_in;
    std::pair<std::size_t, int> best(0, 0);
    for (int target = 0; target < static_cast<int>(faults_.size()); ++target) {
      for (int site = site_starts_[target]; site < site_starts_[target + 1]; ++site) {
        std::vector<int>& held = targets_in[locator_.region(site)];
        if (held.empty() || held.back() != target) held.push_back(target);
        if (held.size() > best.first) best = {held.size(), locator_.region(site)};
      }
    }
    std::vector<int> regions{best.second};
    for (const auto& [region, held] : targets_in) {
      if (region != best.second && held == targets_in.at(best.second)) regions.push_back(region);
    }
    return regions;
  }

  void place_walkers(int region_choice) {
    std::vector<int> busiest;
    for (std::size_t number = 0; number < problem_.walkers.size(); ++number) {
      Walker& walker = problem_.walkers[number];
      const int anchor = walker.start != kNone ? walker.start : walker.end;
      if (anchor == kNone && busiest.empty()) {
        busiest = busiest_regions();
        result_.region_choices = static_cast<int>(busiest.size());
      }
      walker.region = anchor == kNone ? busiest.at(region_choice) : locator_.region(anchor);
      capacities_[walker.region] = std::max(capacities_[walker.region], walker.capacity);
      if (walker.end == kNone || locator_.region(walker.end) == walker.region) continue;
      result_.feasible = false;
      result_.warnings.push_back(problem_.walkers.size() == 1
                                     ? "the end is cut off from the start"
                                     : fmt::format("agent {}'s end is cut off", number));
    }
    std::erase_if(problem_.depots,
                  [&](int depot) { return !capacities_.contains(locator_.region(depot)); });
    for (const int depot : problem_.depots) depot_regions_.insert(locator_.region(depot));
  }

  void add_tasks() {
    problem_.loads.reserve(faults_.size());
    problem_.place_starts.reserve(faults_.size() + 1);
    problem_.place_nodes.reserve(locator_.sites());
    result_.targets.reserve(faults_.size());
    std::vector<int> sites;
    for (int target = 0; target < static_cast<int>(faults_.size()); ++target) {
      const Target& wanted = job_.targets[target];
      const Load load = job_.depots.empty() ? 0 : to_load(wanted.load);
      Reason reason = faults_[target].value_or(Reason::cut_off);
      sites.clear();
      for (int site = site_starts_[target]; site < site_starts_[target + 1]; ++site) {
        const auto capacity = capacities_.find(locator_.region(site));
        if (capacity == capacities_.end()) continue;
        if (load > 0 && !depot_regions_.contains(locator_.region(site))) continue;
        reason = Reason::too_heavy;
        if (load <= capacity->second) sites.push_back(site);
      }
      if (sites.empty()) {
        const std::string& name = name_of_target(wanted);
        result_.unserved.push_back(
            {target, trimmed(name).empty() ? "" : name, reason, locator_.hint(target, reason)});
        continue;
      }
      problem_.add_task(sites, load);
      result_.targets.push_back(target);
    }
  }

  const Job& job_;
  Screened& result_;
  RoutingProblem& problem_;
  Locator locator_;
  std::vector<int> site_starts_;  // For each target.
  std::vector<std::optional<Reason>> faults_;
  std::map<int, Load> capacities_;  // The largest in each region that has a walker.
  std::set<int> depot_regions_;
};

}  // namespace

Position Screened::position_of(int node) const {
  if (map) {
    const Point centre = map->centre_of(cells[node]);
    return {centre.x, centre.y};
  }
  const double* point = &coordinates[static_cast<std::size_t>(node) * dimensions];
  if (dimensions == 2) return {point[0], point[1]};
  return {point[0], point[1], {point + 2, point + dimensions}};
}

Screened screen(const Job& job, const ScreenOptions& options) {
  return naming_the_source(job, [&] {
    validate(job);
    Screened result;
    result.warnings = job.warnings;
    if (job.map) {
      result.map = walkable_map(job);
      result.moves = job.moves.value_or(job.map->data().default_moves);
    }
    Screener(job, result).run(options);
    return result;
  });
}

}  // namespace gridtour
