#include "io/draw/stop_words.hpp"

#include <fmt/format.h>
#include <gridtour/read.hpp>

#include <vector>

#include "io/draw/svg.hpp"
#include "io/draw/words.hpp"
#include "io/report/figures.hpp"

namespace gridtour::draw {

std::string StopWords::tip(std::size_t agent, std::size_t k) const {
  const Stop& stop = plan_.routes[agent].stops[k];
  std::string tip =
      fmt::format("{} {}, at cost {}", k, stop.name.empty() ? name_of(stop.kind) : stop.name,
                  cost_figure(job_, stop.cost_so_far));
  const int pickup = scene_.tracks[agent].marks[k].pickup;
  if (pickup != kNone) tip += fmt::format(", from stop {}", pickup);
  if (plan_.carries) tip += ", load " + io::exact_amount(stop.load);
  return tip + rule_notes(job_, stays_, plan_, stop);
}

bool StopWords::repeats(std::size_t agent, std::size_t k) const {
  const std::vector<Stop>& stops = plan_.routes[agent].stops;
  if (wording_ == Wording::number || k == 0 || k >= stops.size()) return false;
  const Track& track = scene_.tracks[agent];
  return stops[k].kind == StopKind::target && stops[k - 1].kind == StopKind::target &&
         (wording_ == Wording::numbers || stops[k].name == stops[k - 1].name) &&
         track.line[track.marks[k].vertex] == track.line[track.marks[k - 1].vertex];
}

std::string StopWords::label(std::size_t agent, std::size_t first) const {
  std::size_t last = first;
  while (repeats(agent, last + 1)) ++last;
  std::string text = last > first ? fmt::format("{}-{}", first, last) : std::to_string(first);
  if (wording_ != Wording::full) return text;
  const Stop& stop = plan_.routes[agent].stops[last];
  if (!stop.name.empty()) text.append(1, ' ').append(shortened(stop.name, kLongestName));
  const int pickup = scene_.tracks[agent].marks[last].pickup;
  if (pickup != kNone) text += fmt::format(" (from {})", pickup);
  return plan_.carries ? text + " [" + io::exact_amount(stop.load) + "]" : text;
}

}  // namespace gridtour::draw
