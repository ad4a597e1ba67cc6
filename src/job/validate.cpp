#include "job/validate.hpp"

#include <fmt/format.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <span>
#include <string_view>
#include <variant>

#include "job/keys.hpp"
#include "job/masks.hpp"
#include "job/ranges.hpp"
#include "job/validate_avoid.hpp"
#include "job/validate_rules.hpp"

namespace gridtour {
namespace {

void require_in_range(const Key& key, const KeyValue& value) {
  if (const auto* whole = std::get_if<std::uint64_t>(&value)) {
    if (*whole >= key.range.least_whole() && *whole <= key.range.most_whole()) return;
    checked_whole(static_cast<double>(*whole), key.range);
  } else if (key.is_real()) {
    checked_number(std::get<double>(value), key.range, key.name);
  } else {
    checked_whole(std::get<double>(value), key.range);
  }
}

/// `noun` is what the error calls one of several owners.
template <class Owner>
void require_ranges(std::span<const Owner> owners, std::string_view noun = "") {
  for (const KeyOf<Owner>& key : keys_of<Owner>()) {
    if (!key.is_real() && key.type != KeyType::whole) continue;
    for (std::size_t index = 0; index < owners.size(); ++index) {
      try {
        if (const auto value = key.get(owners[index])) require_in_range(key, *value);
      } catch (const InputError& error) {
        throw InputError(noun.empty()
                             ? fmt::format("`{}`: {}", key.name, error.what())
                             : fmt::format("{} {}: {}: {}", noun, index, key.name, error.what()));
      }
    }
  }
}

void require_use_for_capacity(const Job& job) {
  const auto has_own = [](const Agent& agent) { return agent.capacity.has_value(); };
  const bool has_capacity = job.capacity || std::ranges::any_of(job.agents, has_own);
  if (has_capacity && job.depots.empty() && !has_deliveries(job)) {
    throw InputError("a capacity needs a depot to carry the loads to");
  }
}

void require_map(const Job& job, double radius, std::string_view what) {
  if (radius > 0 && !job.map) throw InputError(fmt::format("{} needs a map", what));
}

void validate(const Matrix& matrix) {
  checked_count(matrix.size, limits::kMatrixNodes, "nodes in the matrix");
  const auto size = static_cast<std::size_t>(matrix.size);
  if (matrix.size < 1 || matrix.entries.size() != size * size) {
    throw InputError("the matrix does not have size x size entries");
  }
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < size; ++b) {
      const double entry = matrix.entries[a * size + b];
      if (a == b || (entry >= 0 && entry <= limits::kCoordinate)) continue;
      throw InputError(
          fmt::format("the matrix has {} in row {}, column {}; an entry is from 0 to {:g}", entry,
                      a, b, limits::kCoordinate));
    }
  }
}

}  // namespace

void validate(const Job& job) {
  if (job.agents.empty()) throw InputError("there must be at least one agent");
  checked_count(std::ssize(job.agents), limits::kAgents, "agents");
  checked_count(std::ssize(job.targets), limits::kTargets, "targets");
  checked_count(std::ssize(job.depots), limits::kDepots, "depots");
  checked_count(std::ssize(job.links), limits::kLinks, "links");
  if (!job.links.empty() && !job.map) throw InputError("links need a map");
  if (job.map && job.matrix) throw InputError("a job has a map or a matrix, not both");
  if (job.matrix) validate(*job.matrix);
  require_ranges<Job>({&job, 1});
  require_ranges<Agent>(job.agents, "agent");
  require_ranges<Target>(job.targets, "target");
  require_use_for_capacity(job);
  require_map(job, job.clearance, "the clearance");
  require_map(job, job.snap, "the snap distance");
  require_map(job, job.inflation, "the inflation");
  validate_masks(job);
  validate_avoid(job);
  validate_rules(job);
}

void validate(const Options& options) { require_ranges<Options>({&options, 1}); }

}  // namespace gridtour
