// What the page draws of a job before it is planned.
#include <gridtour/gridtour.hpp>

#include <algorithm>
#include <cmath>

#include "io/draw/scene.hpp"
#include "job/validate.hpp"
#include "places.hpp"

namespace gridtour::web {
namespace {

constexpr std::size_t kMostMarks = 20'000;
constexpr std::size_t kMostCellsDrawnOn = 1'000'000;

/// A text map's letters, with ? for unknown, B for a bin, and ~ for floor that the job rules out.
std::string letters_of(const Map& map, const Map& walkable) {
  const MapData& data = map.data();
  std::string letters(data.ground.size(), '.');
  for (std::size_t cell = 0; cell < letters.size(); ++cell) {
    const bool is_walked = walkable.data().ground[cell] == Ground::floor;
    const auto& costs = walkable.data().costs;
    if (!is_walked) {
      letters[cell] = "~#?"[static_cast<int>(data.ground[cell])];
    } else if (!data.arrows.empty() && data.arrows[cell] != Arrow::none) {
      letters[cell] = ".>v<^"[static_cast<int>(data.arrows[cell])];
    } else if (!costs.empty() && costs[cell] > 1) {
      letters[cell] = static_cast<char>('0' + std::min(9.0, std::ceil(costs[cell])));
    }
  }
  for (const Bin& bin : data.bins) {
    for (const Cell cell : bin.cells) {
      if (!map.is_floor(cell)) letters[map.index_of(cell)] = 'B';
    }
  }
  return letters;
}

/// Whether rows of letters can say all that the map does.
bool is_drawable(const MapData& data) {
  if (data.frame || !data.bins.empty() || !data.links.empty()) return false;
  for (std::size_t cell = 0; cell < data.costs.size(); ++cell) {
    const double cost = data.costs[cell];
    if (data.ground[cell] != Ground::floor || cost == 1) continue;
    const bool has_arrow = !data.arrows.empty() && data.arrows[cell] != Arrow::none;
    if (has_arrow || cost > 9 || cost != std::floor(cost)) return false;
  }
  return data.ground.size() <= kMostCellsDrawnOn;
}

/// The map under the keys that change it, or as it is if they are at fault.
Map walkable_or_plain(Job job, const Message& keys) {
  try {
    apply_job_keys(keys.dump(), job);
    validate(job);
    return walkable_map(job);
  } catch (const InputError&) {
    return *job.map;
  }
}

}  // namespace

Message preview_floor(const Message& request) {
  const Job job = job_of(request.at("job"));
  if (!job.map) return {{"floor", nullptr}};
  const Map& map = *job.map;
  Message bins = Message::array();
  for (const Bin& bin : map.data().bins) {
    for (const Cell cell : bin.cells) bins.push_back({cell.x, cell.y, bin.name});
  }
  Message attachments{
      {"cells", attached("cells", letters_of(map, walkable_or_plain(job, request.at("travel"))))}};
  if (is_drawable(map.data())) attachments["letters"] = attached("letters", letters_of(map, map));
  const draw::Axes axes = *draw::axes_of(job, {});
  return {{"floor",
           {{"width", map.width()},
            {"height", map.height()},
            {"origin", {axes.origin.x, axes.origin.y}},
            {"step", {axes.step.x, axes.step.y}},
            {"inMetres", map.data().frame.has_value()},
            {"moves", name_of(map.data().default_moves)},
            {"bins", bins},
            {"places", job.targets.size() <= kMostMarks ? place_keys(job) : nullptr}}},
          {"attachments", attachments}};
}

Message preview_job(const Message& request) {
  Job job = job_of(request.at("job"));
  Message reply{{"targets", job.targets.size()}, {"warnings", Message::array()}};
  for (const std::string& warning : job.warnings) reply["warnings"].push_back(marked(warning));
  try {
    validate(job);
  } catch (const InputError& error) {
    reply["fault"] = marked(error.what());  // The stops can be shown all the same.
  }
  job.targets.resize(std::min(job.targets.size(), kMostMarks));
  const draw::Scene scene = draw::lay_out(job, {}, {});
  Message& marks = reply["marks"] = Message::array();
  for (const auto& target : scene.unrouted) marks.push_back({target.at.x, target.at.y, "target"});
  for (const auto& own : scene.facilities) marks.push_back({own.at.x, own.at.y, name_of(own.kind)});
  return reply;
}

}  // namespace gridtour::web
