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

/// `Site` is Target or Delivery.
template <class Site>
void resolve_location_number(Site& site) {
  if (const std::optional<double> node = to_number(site.location)) {
    site.at = Position(*node, 0);
    site.location.clear();
  }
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
    resolve_location_number(target);
    if (target.rules->to) resolve_location_number(*target.rules.edit().to);
  }
}

}  // namespace gridtour::io
