#include "io/text/nodes.hpp"

#include <optional>
#include <variant>

#include "io/text/numbers.hpp"

namespace gridtour::io {
namespace {

void resolve_node_number(Place& place) {
  const auto* const name = std::get_if<std::string>(&place);
  if (name == nullptr) return;
  if (const std::optional<double> node = to_number(*name)) place = Position(*node, 0);
}

}  // namespace

void resolve_node_numbers(Job& job) {
  if (!job.matrix || !job.names_nodes) return;
  if (job.start) resolve_node_number(*job.start);
  resolve_node_number(job.end.place);
  for (Place& depot : job.depots) resolve_node_number(depot);
  for (Agent& agent : job.agents) {
    if (agent.start) resolve_node_number(*agent.start);
    if (agent.end) resolve_node_number(agent.end->place);
  }
  for (Target& target : job.targets) {
    if (const std::optional<double> node = to_number(target.location)) {
      target.at = Position(*node, 0);
      target.location.clear();
    }
  }
}

}  // namespace gridtour::io
