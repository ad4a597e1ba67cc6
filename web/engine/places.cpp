#include "places.hpp"

#include <gridtour/read.hpp>

namespace gridtour::web {
namespace {

Message key_of(const Place& place) {
  if (const auto* name = std::get_if<std::string>(&place)) return *name;
  const auto& at = std::get<Position>(place);
  return {at.x, at.y};
}

}  // namespace

Message place_keys(const Job& job) {
  Message keys = Message::object();
  if (job.start) keys["start"] = key_of(*job.start);
  if (job.end.kind == End::Kind::place) keys["end"] = key_of(job.end.place);
  for (const Place& depot : job.depots) keys["depots"].push_back(key_of(depot));
  for (const Target& target : job.targets) {
    Message at = key_of(target.at);
    if (!target.name.empty()) at = {{"at", at}, {"name", target.name}};
    keys["targets"].push_back(std::move(at));
  }
  return keys;
}

Message puzzle_keys(const Job& job) {
  Message keys = place_keys(job);
  if (job.map) {
    keys["map"]["rows"] = std::vector(job.map->height(), std::string(job.map->width(), '.'));
  } else {
    keys["metric"] = name_of(job.metric);
  }
  if (job.moves) keys["moves"] = name_of(*job.moves);
  if (job.capacity) keys["capacity"] = *job.capacity;
  if (job.options.strategy) keys["strategy"] = name_of(*job.options.strategy);
  return keys;
}

}  // namespace gridtour::web
