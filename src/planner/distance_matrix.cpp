#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>
#include <gridtour/solve.hpp>

#include <limits>

#include "compile/context.hpp"
#include "planner/settings.hpp"

namespace gridtour {

Matrix distance_matrix(const Job& job, std::span<const Position> positions,
                       std::vector<std::string>* warnings) {
  const auto count = static_cast<std::int64_t>(positions.size());
  static_assert(limits::kAgents <= limits::kMatrixNodes);
  if (count > limits::kAgents) {
    throw InputError(
        fmt::format("a matrix of {} positions is past the limit of {}", count, limits::kAgents));
  }
  if (count == 0) return {};
  // An agent at each position has it compiled as a start is, whatever region it lies in.
  Job probe = job;
  probe.avoid = false;
  probe.start.reset();
  probe.end = End::anywhere();
  probe.capacity.reset();
  probe.targets.clear();
  probe.depots.clear();
  probe.agents.clear();
  for (const Position& position : positions) probe.agents.push_back({.start = position});
  Compiler compiler(probe, "positions[{}]");
  CompiledJob compiled = compiler.compile(0);
  const Context context(probe, compiled);
  if (warnings != nullptr) {
    *warnings = compiler.warnings();
    warnings->insert(warnings->end(), compiled.warnings.begin(), compiled.warnings.end());
  }

  const Settings settings({}, job.options, job.map);
  Workers workers(settings.threads);
  std::optional<CostMatrix> costs;
  if (compiled.map) costs = context.travel().matrix({.workers = &workers});
  Matrix matrix{static_cast<int>(count)};
  matrix.entries.reserve(count * count);
  for (const CompiledAgent& from : context.problem().agents()) {
    for (const CompiledAgent& to : context.problem().agents()) {
      double entry = std::numeric_limits<double>::infinity();
      if (!costs) {
        entry = context.length(from.start, to.start) * context.scale();
      } else if ((*costs)(from.start, to.start) < kUnreachable) {
        entry = context.to_plan_units((*costs)(from.start, to.start));
      }
      matrix.entries.push_back(entry);
    }
  }
  return matrix;
}

}  // namespace gridtour
