#include "io/text/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "job/mentions.hpp"
#include "job/times.hpp"

namespace gridtour {

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string plain_message(std::string_view message) {
  return respelled(message, [](const Mention& mention) {
    const bool says_value = !mention.value.empty() && mention.value != "true";
    return says_value ? fmt::format("“{}={}”", mention.name, mention.value)
                      : fmt::format("“{}”", mention.name);
  });
}

std::string_view unit_of(const Job& job) {
  const bool has_terrain = job.map && !job.map->data().costs.empty();
  return has_terrain || job.speed_mask || job.inflation > 0 ? "" : unit_of_length(job);
}

std::string_view unit_of_length(const Job& job) {
  return job.cell_size || (job.map && job.map->data().frame) ? " m" : "";
}

std::string gap_phrase(double cost, double bound) {
  constexpr double kNoise = 1e-9;
  const double percent = 100 * (cost - bound) / bound;
  const double steps = percent < 1 ? 100 : 10;
  const double rounded = std::max(1.0, std::ceil(percent * steps - kNoise)) / steps;
  return fmt::format("at most {}% above the optimum", rounded);
}

std::string bound_phrase(const Job& job, double cost, double bound) {
  if (job.objective == Objective::finish) {
    return "no plan finishes before " +
           time_text(job.clock_times ? std::floor(bound) : std::floor(bound * 1000) / 1000,
                     job.clock_times);
  }
  if (job.objective == Objective::prize) {
    return fmt::format("no plan leaves less than {:.12g}", std::floor(bound * 100) / 100);
  }
  return gap_phrase(cost, bound) +
         (job.objective == Objective::agents ? " for so many agents" : "");
}

}  // namespace gridtour
