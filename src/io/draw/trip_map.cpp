#include "io/draw/trip_map.hpp"

#include <algorithm>
#include <cmath>

#include "io/draw/floor.hpp"
#include "io/draw/panel.hpp"

namespace gridtour::draw {
namespace {

// In pixels, of which a page within its margins is 700 wide.
constexpr double kTripMapWidth = 660;
constexpr double kLargestTripCell = 24;

/// The map gives way to the rows if the trip then fits on a page of Letter, the shorter paper.
double trip_map_height(const io::TripRecord& trip) {
  constexpr double kLeast = 150;
  constexpr double kMost = 300;
  constexpr double kUnderHeadings = 845;
  constexpr double kRow = 17.6;
  constexpr double kRowOfTotes = 21;
  constexpr double kTotesInARow = 3;
  const double room =
      kUnderHeadings - kRow * static_cast<double>(trip.last - trip.first) -
      kRowOfTotes * std::ceil(static_cast<double>(trip.totes.size()) / kTotesInARow);
  return room < kLeast ? kMost : std::min(room, kMost);
}

/// The part of a track that one trip covers, as a track of its own.
Track track_part(const Track& whole, const io::TripRecord& trip) {
  const std::size_t from = whole.marks[trip.first].vertex;
  const bool is_last = trip.last + 1 == whole.marks.size();
  const std::size_t end = is_last ? whole.line.size() : whole.marks[trip.last].vertex + 1;
  Track part;
  part.line.assign(whole.line.data() + from, whole.line.data() + end);
  const auto first = static_cast<int>(trip.first);
  for (std::size_t k = trip.first; k <= trip.last; ++k) {
    const Mark& mark = whole.marks[k];
    part.marks.push_back(
        {mark.vertex - from, 0, mark.aim, mark.pickup < first ? kNone : mark.pickup - first});
  }
  auto jump = std::ranges::upper_bound(whole.jumps, from, {}, &Jump::vertex);
  for (; jump != whole.jumps.end() && jump->vertex < end; ++jump) {
    part.jumps.push_back({jump->vertex - from, jump->cost});
  }
  return part;
}

}  // namespace

TripMaps::TripMaps(const Job& job)
    : backdrop_(backdrop_of(job)), id_(define_map(definition_, backdrop_)) {}

std::string TripMaps::floor() const {
  // Under `display: none`, browsers would not paint the arrows' patterns.
  return "<svg class=\"floor\" width=\"0\" height=\"0\">" + definition_.markup() + "</svg>\n";
}

Scene TripMaps::scene_of(const Job& job, const Plan& plan) const {
  return lay_out(job, plan, backdrop_.known);
}

std::string TripMaps::draw(const Job& job, const Plan& plan, const Scene& scene,
                           const io::TripRecord& trip) const {
  if (job.matrix) return "";
  const Stop* stops = plan.routes[trip.agent].stops.data();
  const Plan alone{.routes = {{.stops = {stops + trip.first, stops + trip.last + 1}}}};
  const Scene part{scene.box, {track_part(scene.tracks[trip.agent], trip)}, scene.facilities, {}};
  const Box& box = scene.box;
  const Panel panel{.corner = {kPanelMargin, kPanelMargin},
                    .scale = std::min({kTripMapWidth / box.width(),
                                       trip_map_height(trip) / box.height(), kLargestTripCell}),
                    .for_print = true};
  Svg svg;
  svg.add(R"(<svg class="map" width="{0}" height="{1}" viewBox="0 0 {0} {1}" fill="{2}")"
          R"( stroke-linejoin="round" stroke-linecap="round">)",
          std::ceil(box.width() * panel.scale + 2 * kPanelMargin),
          std::ceil(box.height() * panel.scale + 2 * kPanelMargin), kInk);
  if (job.map) draw_map(svg, id_, box, panel);
  draw_plan(svg, job, alone, part, panel);
  return svg.markup() + "</svg>\n";
}

}  // namespace gridtour::draw
