#include "job/validate.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <cmath>
#include <string_view>

#include "job/ranges.hpp"

namespace gridtour {
namespace {

void require_loads(const Job& job) {
  for (std::size_t target = 0; target < job.targets.size(); ++target) {
    try {
      if (job.targets[target].load != 1) checked_load(job.targets[target].load, "load");
    } catch (const InputError& error) {
      throw InputError(fmt::format("target {}: {}", target, error.what()));
    }
  }
}

void require_capacity(const Job& job, const std::optional<double>& capacity) {
  if (!capacity) return;
  checked_load(*capacity, "capacity");
  if (job.depots.empty()) throw InputError("a capacity needs a depot to carry the loads to");
}

void require_positive(const std::optional<double>& value, std::string_view what) {
  constexpr double kLeast = 1 / limits::kCoordinate;
  if (value && !(*value >= kLeast && *value <= limits::kCoordinate)) {
    throw InputError(fmt::format("{} is {}; it must be a positive number from {:g} to {:g}", what,
                                 *value, kLeast, limits::kCoordinate));
  }
}

void require_radius(const Job& job, double radius, std::string_view what) {
  if (!(radius >= 0 && radius <= limits::kCoordinate)) {
    throw InputError(
        fmt::format("{} is {}; it must be from 0 to {:g}", what, radius, limits::kCoordinate));
  }
  if (radius > 0 && !job.map) throw InputError(fmt::format("{} needs a map", what));
}

void validate(const Matrix& matrix) {
  checked_count(matrix.size, limits::kMatrixNodes, "nodes in the matrix");
  const auto size = static_cast<std::size_t>(matrix.size);
  if (matrix.size < 1 || matrix.entries.size() != size * size) {
    throw InputError("the matrix does not have size x size entries");
  }
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double entry = matrix.entries[a * size + b];
      if (entry >= 0 && entry <= limits::kCoordinate && entry == matrix.entries[b * size + a]) {
        continue;
      }
      throw InputError(fmt::format("the matrix at {},{} is not symmetric, or not from 0 to {:g}", a,
                                   b, limits::kCoordinate));
    }
  }
}

}  // namespace

void validate(const Job& job) {
  if (job.agents.empty()) throw InputError("there must be at least one agent");
  checked_count(std::ssize(job.agents), limits::kAgents, "agents");
  checked_count(std::ssize(job.targets), limits::kTargets, "targets");
  checked_count(std::ssize(job.depots), limits::kDepots, "depots");
  if (job.map && job.matrix) throw InputError("a job has a map or a matrix, not both");
  if (job.matrix) validate(*job.matrix);
  require_capacity(job, job.capacity);
  for (const Agent& agent : job.agents) require_capacity(job, agent.capacity);
  require_loads(job);
  require_positive(job.cell_size, "the cell size");
  require_positive(job.speed, "the speed");
  require_radius(job, job.clearance, "the clearance");
  require_radius(job, job.snap, "the snap distance");
}

void validate(const Options& options) {
  if (options.time_limit && !(*options.time_limit >= 0 && std::isfinite(*options.time_limit))) {
    throw InputError(fmt::format("the time limit is {}; it must be a finite number of seconds",
                                 *options.time_limit));
  }
  if (options.threads && (*options.threads < 1 || *options.threads > limits::kThreads)) {
    throw InputError(fmt::format("the number of threads is {}; it must be from 1 to {}",
                                 *options.threads, limits::kThreads));
  }
}

}  // namespace gridtour
