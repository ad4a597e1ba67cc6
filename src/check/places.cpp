#include "check/places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "job/bins.hpp"
#include "job/place_advice.hpp"
#include "job/position_form.hpp"
#include "job/validate.hpp"

namespace gridtour::checking {
namespace {

bool add_on_floor(Places& places, Site site) {
  if (!places.floor->map().is_floor(site.cell)) return false;
  site.region = places.floor->regions.of(site.cell);
  places.sites.push_back(site);
  return true;
}

void add_sides_of_bin(Places& places, const Bin& bin) {
  for (const Cell cell : bin.stands) add_on_floor(places, {.cell = cell});
}

/// False if it is outside the map.
bool add_sites_at(Places& places, const Position& position, bool beside) {
  if (!places.floor) {
    places.sites.push_back({.given = &position});
    return true;
  }
  const std::optional<Cell> cell = places.floor->map().cell_at({position.x, position.y});
  if (!cell) return false;
  if (add_on_floor(places, {&position, *cell})) return true;
  const std::size_t before = places.sites.size();
  if (beside) {
    for (const Cell side : {Cell{0, -1}, Cell{-1, 0}, Cell{1, 0}, Cell{0, 1}}) {
      add_on_floor(places, {&position, {cell->x + side.x, cell->y + side.y}});
    }
  }
  if (places.sites.size() == before && places.floor->snap > 0) {
    if (const std::optional<Cell> nearest = places.floor->nearest(position)) {
      add_on_floor(places, {.given = &position, .cell = *nearest, .snapped = true});
    }
  }
  return true;
}

/// Takes the places in the order that solve does, so that both refuse a bad job for the same one.
class PlaceFinder {
 public:
  PlaceFinder(const Job& job, Places& places) : job_(job), places_(places), form_(job) {}

  void add_all() {
    for (const Place& depot : job_.depots) places_.depots.push_back(add_stand(depot, "the depot"));
    add_agents();
    places_.first_sites.push_back(next_site());
    for (int target = 0; target < std::ssize(job_.targets); ++target) {
      places_.reasons.push_back(add_call(job_.targets[target], {"target", target}));
      places_.first_sites.push_back(next_site());
    }
    add_deliveries();
  }

 private:
  [[nodiscard]] int next_site() const { return static_cast<int>(places_.sites.size()); }

  /// The one site of a start, an end or a depot: of a bin, its first side.
  int add_stand(const Place& place, std::string_view what) {
    const int site = next_site();
    const auto* position = std::get_if<Position>(&place);
    const std::optional<NamedBin> bin =
        position != nullptr ? std::nullopt : bin_named(job_, std::get<std::string>(place));
    if (bin && bin->drawn == nullptr) position = &bin->positions.front();
    if (position != nullptr) {
      form_.require(*position, {what});
      add_sites_at(places_, *position, false);
    } else if (bin) {
      add_sides_of_bin(places_, *bin->drawn);
    }
    if (next_site() == site) refuse_stand(job_, place, what);
    places_.sites.resize(site + 1);
    return site;
  }

  int add_end(const End& end, std::string_view what) {
    return end.kind == End::Kind::place ? add_stand(end.place, what) : kNone;
  }

  void add_agents() {
    AgentEnds shared{.start = places_.depots.empty() ? kNone : places_.depots.front()};
    if (job_.start) shared.start = add_stand(*job_.start, "the start");
    shared.end = add_end(job_.end, "the end");
    for (const Agent& agent : job_.agents) {
      const std::size_t number = places_.agents.size();
      AgentEnds ends = shared;
      if (agent.start)
        ends.start = add_stand(*agent.start, fmt::format("agent {}'s start", number));
      if (agent.end) ends.end = add_end(*agent.end, fmt::format("agent {}'s end", number));
      if ((agent.end ? *agent.end : job_.end).kind == End::Kind::start) {
        ends.end = ends.start;
        ends.loops = ends.start == kNone;
      }
      places_.agents.push_back(ends);
    }
  }

  void add_deliveries() {
    const auto has_one = [](const Target& target) { return target.rules->to.has_value(); };
    if (std::ranges::none_of(job_.targets, has_one)) return;
    places_.first_delivery_sites.push_back(next_site());
    for (int target = 0; target < std::ssize(job_.targets); ++target) {
      const std::optional<Delivery>& to = job_.targets[target].rules->to;
      std::optional<Reason>& reason = places_.delivery_reasons.emplace_back();
      if (to) reason = add_call(*to, {"the delivery of target", target});
      places_.first_delivery_sites.push_back(next_site());
    }
  }

  /// For a Target or a Delivery. Returns why it is unserved, if no agent gets to it.
  template <class Call>
  Reason add_call(const Call& target, const PlaceLabel& subject) {
    const CallPlaces wanted = places_of(job_, target);
    if (wanted.bins.empty() && wanted.positions.empty()) return Reason::unknown_name;
    const int before = next_site();
    bool is_on_map = false;
    const auto add_positions = [&](std::span<const Position> positions) {
      for (const Position& position : positions) {
        form_.require(position, subject);
        if (add_sites_at(places_, position, job_.beside)) is_on_map = true;
      }
    };
    add_positions(wanted.positions);
    for (const NamedBin& bin : wanted.bins) {
      const int first = next_site();
      if (bin.drawn != nullptr) add_sides_of_bin(places_, *bin.drawn);
      add_positions(bin.positions);
      for (Site& site : std::span(places_.sites).subspan(first)) site.bin = bin.name;
    }
    const auto is_drawn = [](const NamedBin& bin) { return bin.drawn != nullptr; };
    if (next_site() > before || std::ranges::any_of(wanted.bins, is_drawn)) return Reason::cut_off;
    return is_on_map ? Reason::on_a_wall : Reason::outside_the_map;
  }

  const Job& job_;
  Places& places_;
  PositionForm form_;
};

}  // namespace

Places find_places(const Job& job) {
  return naming_the_source(job, [&] {
    validate(job);
    Places places;
    if (job.map) places.floor.emplace(job);
    PlaceFinder(job, places).add_all();
    return places;
  });
}

}  // namespace gridtour::checking
