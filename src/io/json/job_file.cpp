#include <gridtour/limits.hpp>
#include <gridtour/read.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "io/json/json.hpp"
#include "io/json/json_count.hpp"
#include "io/json/matrix_reader.hpp"
#include "io/json/reading_keys.hpp"
#include "io/maps/text_map.hpp"
#include "io/text/clock.hpp"
#include "io/text/names.hpp"
#include "io/text/nodes.hpp"
#include "io/text/numbers.hpp"
#include "job/group_columns.hpp"
#include "job/keys.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

constexpr auto kMapKeys = std::to_array<std::string_view>({"rows", "costs"});
constexpr auto kBinKeys = std::to_array<std::string_view>({"location", "at"});
constexpr auto kLinkKeys = std::to_array<std::string_view>({"from", "to", "cost", "both"});

template <class... Owners>
void require_keys_of(const Json& object) {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    (std::ranges::transform(keys_of<Owners>(), std::back_inserter(all), &Key::name), ...);
    return all;
  }();
  object.require_keys(names);
}

double time_from(const Json& value, std::string_view what, TimeReader& times) {
  if (value.is(Json::Kind::text))
    return value.checked([&] { return times.read(value.text(), what); });
  const double seconds = value.number();
  return value.checked([&] { return checked_number(seconds, kAmountRange, what); });
}

KeyValue value_from(const Key& key, const Json& value, TimeReader& times) {
  if (key.type == KeyType::time) return time_from(value, key.name, times);
  if (key.type == KeyType::duration && value.is(Json::Kind::text)) {
    return value.checked([&] { return parse_duration(value.text(), key.name); });
  }
  if (key.type == KeyType::flag) return value.boolean();
  if (key.type == KeyType::whole)
    return value.whole(key.range.least_whole(), key.range.most_whole());
  if (key.is_real()) {
    const double number = value.number();
    return value.checked([&] { return checked_number(number, key.range, key.name); });
  }
  const std::string_view text = value.text();
  if (key.type != KeyType::choice) return text;
  return value.checked([&] { return std::uint64_t{index_among(key.choices, text)}; });
}

template <class Owner>
void set_plain_keys(const Json& object, Owner& owner, TimeReader& times) {
  for (const KeyOf<Owner>& key : keys_of<Owner>()) {
    const Json* const value = key.is_plain() ? object.find(key.name) : nullptr;
    if (value == nullptr) continue;
    if (key.type == KeyType::label && value->is(Json::Kind::number)) {
      key.set(owner, std::string_view(fmt::format("{}", value->number())));
    } else {
      key.set(owner, value_from(key, *value, times));
    }
  }
}

/// For an owner with no key of the type `time`.
template <class Owner>
void set_plain_keys(const Json& object, Owner& owner) {
  TimeReader unused;
  set_plain_keys(object, owner, unused);
}

/// Sets `field` if the object has the key.
template <class Field, class Convert>
void set_from(const Json& object, std::string_view key, Field& field, Convert convert) {
  if (const Json* value = object.find(key)) field = std::invoke(convert, *value);
}

/// A number is a node, if the job turns out to have a matrix: the keys may come in any order.
class PlaceReader {
 public:
  Position position(const Json& value) {
    if (!value.is(Json::Kind::number)) return value.position();
    if (!first_node_) first_node_ = value.where();
    return {value.number(), 0};
  }

  Place place(const Json& value) {
    if (!value.is(Json::Kind::text)) return position(value);
    return value.checked([&] { return parse_place(value.text()); });
  }

  End end(const Json& value) {
    if (!value.is(Json::Kind::text)) return End::at(position(value));
    return value.checked([&] { return parse_end(value.text()); });
  }

  void require_no_nodes() const {
    if (first_node_) refuse("{}: expected a position, [x, y]", *first_node_);
  }

 private:
  std::optional<std::string> first_node_;
};

/// `Site` is Target or Delivery.
template <class Site>
Site site_at(Place place) {
  if (auto* const name = std::get_if<std::string>(&place)) return {.location = std::move(*name)};
  return {.at = std::get<Position>(std::move(place))};
}

std::vector<std::string>& names_in_any_of(Target& target) {
  return target.rules.edit().any_of_bins;
}
std::vector<std::string>& names_in_any_of(Delivery& delivery) { return delivery.any_of_bins; }

/// From an object. `noun` is what the error calls it.
template <class Site>
Site site_from(const Json& object, std::string_view noun, PlaceReader& places) {
  const Json* const at = object.find("at");
  const Json* const any_of = object.find("any_of");
  const Json* const location = object.find("location");
  if (std::ranges::count(std::array{at, any_of, location}, nullptr) != 2) {
    object.fail(fmt::format(R"(a {} needs just one of "at", "any_of" and "location")", noun));
  }
  if (any_of == nullptr) return site_at<Site>(places.place(at ? *at : *location));
  if (any_of->size() == 0) any_of->fail("the list is empty");
  Site site;
  for (const Json& item : any_of->items()) {
    Place place = places.place(item);
    if (auto* const name = std::get_if<std::string>(&place)) {
      names_in_any_of(site).push_back(std::move(*name));
    } else {
      site.any_of.push_back(std::get<Position>(std::move(place)));
    }
  }
  return site;
}

Delivery delivery_from(const Json& value, PlaceReader& places, TimeReader& times) {
  if (!value.is(Json::Kind::object)) return site_at<Delivery>(places.place(value));
  require_keys_of<Delivery>(value);
  auto delivery = site_from<Delivery>(value, "delivery", places);
  set_plain_keys(value, delivery, times);
  return delivery;
}

std::vector<TargetReference> references_from(const Json& value) {
  const auto reference = [](const Json& item) -> TargetReference {
    if (item.is(Json::Kind::text)) return item.text();
    if (!item.is(Json::Kind::number)) item.fail("expected a target's index or name");
    return static_cast<int>(item.whole(0, limits::kTargets));
  };
  if (!value.is(Json::Kind::list)) return {reference(value)};
  std::vector<TargetReference> references;
  std::ranges::transform(value.items(), std::back_inserter(references), reference);
  return references;
}

Target target_from(const Json& value, PlaceReader& places, TimeReader& times) {
  if (!value.is(Json::Kind::object)) return site_at<Target>(places.place(value));
  require_keys_of<Target, TargetRules>(value);
  auto target = site_from<Target>(value, "target", places);
  set_plain_keys(value, target, times);
  const auto is_given = [&](const Key& key) { return value.find(key.name) != nullptr; };
  if (std::ranges::none_of(keys_of<TargetRules>(), is_given)) return target;
  TargetRules& rules = target.rules.edit();
  set_plain_keys(value, rules, times);
  if (const Json* to = value.find("to")) rules.to = delivery_from(*to, places, times);
  set_from(value, "after", rules.after, references_from);
  rules.date = times.date();
  return target;
}

TypedShift shift_from(const Json& value) {
  if (value.is(Json::Kind::text)) return value.checked([&] { return parse_shift(value.text()); });
  if (!value.is(Json::Kind::list) || value.size() != 2)
    value.fail("expected two times, [FROM, TO]; TO may be null");
  const Json& from = value.items().front();
  const Json& to = value.items().back();
  TimeReader times;
  Shift shift;
  if (!from.is(Json::Kind::null)) shift.from = time_from(from, "start", times);
  if (!to.is(Json::Kind::null)) shift.to = time_from(to, "end", times);
  shift.date = times.date();
  return {std::move(shift), times.saw_clock()};
}

std::vector<Place> depots_from(const Json& value, PlaceReader& places) {
  if (value.size() > limits::kDepots) {
    value.fail(fmt::format("there are more depots than the limit of {}", limits::kDepots));
  }
  std::vector<Place> depots;
  for (const Json& item : value.items()) depots.push_back(places.place(item));
  return depots;
}

Link link_from(const Json& value, PlaceReader& places) {
  value.require_keys(kLinkKeys);
  Link link{places.place(value.at("from")), places.place(value.at("to"))};
  set_from(value, "cost", link.cost, [](const Json& cost) {
    const double number = cost.number();
    return cost.checked([&] { return checked_number(number, {0}, "cost"); });
  });
  set_from(value, "both", link.both, &Json::boolean);
  return link;
}

/// The keys that a job and an agent both have, and the owner's plain ones.
template <class Owner>
void set_own_keys(const Json& object, Owner& owner, PlaceReader& places, bool& clock_times) {
  if (const Json* start = object.find("start")) owner.start = places.place(*start);
  if (const Json* end = object.find("end")) owner.end = places.end(*end);
  if (const Json* shift = object.find("shift")) {
    TypedShift typed = shift_from(*shift);
    owner.shift = std::move(typed.shift);
    clock_times = clock_times || typed.on_clock;
  }
  set_plain_keys(object, owner);
}

std::vector<Agent> agents_from(const Json& value, PlaceReader& places, bool& clock_times) {
  if (!value.is(Json::Kind::list)) return std::vector<Agent>(value.whole(1, limits::kAgents));
  if (value.size() < 1 || value.size() > limits::kAgents) {
    value.fail(fmt::format("a job has from 1 agent to the limit of {}", limits::kAgents));
  }
  std::vector<Agent> agents;
  for (const Json& item : value.items()) {
    require_keys_of<Agent>(item);
    set_own_keys(item, agents.emplace_back(), places, clock_times);
  }
  return agents;
}

std::vector<std::string> headers_from(const Json& value) {
  if (!value.is(Json::Kind::list)) return {value.text()};
  std::vector<std::string> headers;
  std::ranges::transform(value.items(), std::back_inserter(headers), &Json::text);
  return headers;
}

void set_job_keys(const Json& keys, Job& job, PlaceReader& places) {
  if (const Json* headers = keys.find("group_by")) set_group_headers(job, headers_from(*headers));
  set_own_keys(keys, job, places, job.clock_times);
  if (const Json* depots = keys.find("depots")) job.depots = depots_from(*depots, places);
  if (const Json* agents = keys.find("agents"))
    job.agents = agents_from(*agents, places, job.clock_times);
  set_plain_keys(keys, job.options);
}

[[noreturn]] void refuse_plan() { refuse("this is a plan, not a job; to replay it, use `check`"); }

/// Counting is far quicker than parsing, and takes no memory.
void require_few_targets(std::string_view text) {
  constexpr std::int64_t kShortestTarget = 4;  // "A" and a comma.
  if (std::ssize(text) <= kShortestTarget * limits::kTargets) return;
  within("targets",
         [&] { checked_count(list_length(text, "targets"), limits::kTargets, "targets"); });
}

/// Holds the long lists as they stream past, since the keys may come in any order.
class JobFileReader {
 public:
  JobFileReader(std::filesystem::path folder, ReadOptions options)
      : folder_(std::move(folder)), options_(std::move(options)) {
    options_.format.reset();
  }

  void apply(std::string_view text, Job& job) && {
    require_few_targets(text);
    MatrixReader matrix(text.size());
    const std::array<JsonStream, 9> streams{{
        {"/targets", [this](const Json& item) { add_target(item); }},
        {"/links", [this](const Json& item) { add_link(item); }},
        {"/bins", [this](const Json& item) { add_bin(item); }},
        {"/matrix", [&](const Json& item) { matrix.end_row(item); }},
        {"/matrix/*", [&](const Json& item) { matrix.add_entry(item); }},
        {"/map/rows", [this](const Json& item) { add_row(item); }},
        {"/map/costs", [this](const Json& item) { end_cost_row(item); }},
        {"/map/costs/*", [this](const Json& item) { add_cost(item); }},
        {"/routes/*/stops", [](const Json& /*stop*/) { refuse_plan(); }},
    }};
    const auto keys = parse_json(text, streams);
    if (keys->find("status") && keys->find("routes")) refuse_plan();
    require_keys_of<Job, Options>(*keys);
    if (const Json* version = keys->find("version"); version && version->number() != 1) {
      version->fail("only version 1 is known");
    }
    take_reading_keys(*keys, options_);
    set_from(*keys, "map", job, [this](const Json& map) { return job_on(map); });
    if (const Json* rows = keys->find("matrix")) {
      if (job.map || keys->find("map")) rows->fail("a job has a map or a matrix, not both");
      job.matrix = std::move(matrix).finish(*rows);
      job.names_nodes = true;
    }
    set_job_keys(*keys, job, places_);
    if (!job.names_nodes) places_.require_no_nodes();
    if (const Json* links = keys->find("links")) {
      if (!links->is(Json::Kind::list)) links->fail("expected a list");
      job.links = std::move(links_);
    }
    if (const Json* mask = keys->find("keep_out")) set_mask(*mask, job, read_keep_out);
    if (const Json* mask = keys->find("speed_mask")) set_mask(*mask, job, read_speed_mask);
    if (const Json* bins = keys->find("bins")) set_bins(*bins, job);
    if (const Json* targets = keys->find("targets")) set_targets(*targets, *keys, job);
    resolve_node_numbers(job);
  }

 private:
  void add_target(const Json& item) {
    item.checked([&] { checked_count(std::ssize(targets_) + 1, limits::kTargets, "targets"); });
    TimeReader times;
    targets_.push_back(target_from(item, places_, times));
    clock_times_ = clock_times_ || times.saw_clock();
  }

  void add_link(const Json& item) {
    item.checked([&] { checked_count(std::ssize(links_) + 1, limits::kLinks, "links"); });
    links_.push_back(link_from(item, places_));
  }

  void add_bin(const Json& item) {
    item.require_keys(kBinKeys);
    const std::string& name = item.at("location").text();
    Position at = places_.position(item.at("at"));
    item.checked([&] {
      checked_count(++bin_count_, limits::kTargets, "bins");
      bins_.add(name, std::move(at));
    });
  }

  void add_row(const Json& item) {
    const std::string& row = item.text();
    item.checked([&] { rows_.add_row(row); });
  }

  void add_cost(const Json& item) {
    const bool wall = item.is(Json::Kind::null);
    const double cost = wall ? 1 : item.number();
    if (cost < limits::kLeastCellCost || cost > limits::kCellCost) {
      item.fail(fmt::format("the cost {} is not from {:g} to {:g}; a wall is null", cost,
                            limits::kLeastCellCost, limits::kCellCost));
    }
    item.checked(
        [&] { checked_count(std::ssize(terrain_.costs) + 1, limits::kMapCells, "cells"); });
    terrain_.ground.push_back(wall ? Ground::wall : Ground::floor);
    terrain_.costs.push_back(cost);
  }

  void end_cost_row(const Json& row) {
    const auto width = static_cast<int>(row.size());
    if (terrain_.height++ == 0) terrain_.width = width;
    if (width != terrain_.width) {
      row.fail(fmt::format("the row has {} cells, but the first has {}", width, terrain_.width));
    }
  }

  [[nodiscard]] std::filesystem::path file_named(const Json& name) const {
    if (name.text().empty()) name.fail("the file's name is empty");
    return folder_ / name.text();
  }

  Job job_on(const Json& map) {
    if (map.is(Json::Kind::text)) {
      const std::filesystem::path path = file_named(map);
      return map.checked([&] {
        if (extension_of(path) == ".json") refuse("{} is a job file, not a map", path.string());
        return read_job(path, options_);
      });
    }
    if (!map.is(Json::Kind::object))
      map.fail(R"(expected a path, {"rows": ...} or {"costs": ...})");
    map.require_keys(kMapKeys);
    const Json* const rows = map.find("rows");
    const Json* const costs = map.find("costs");
    if ((rows == nullptr) == (costs == nullptr)) map.fail(R"(give either "rows" or "costs")");
    if ((rows ? rows : costs)->size() == 0) map.fail("the map is empty");
    return map.checked(
        [&] { return rows ? std::move(rows_).finish() : Job{.map = Map(std::move(terrain_))}; });
  }

  void set_mask(const Json& name, Job& job, decltype(&read_keep_out) read) const {
    const std::filesystem::path path = file_named(name);
    name.checked([&] { read(path, job); });
  }

  void set_bins(const Json& bins, Job& job) {
    if (bins.is(Json::Kind::text)) {
      const std::filesystem::path path = file_named(bins);
      bins.checked([&] { read_bins(path, job, options_); });
    } else if (bins.is(Json::Kind::list)) {
      job.bins = std::make_shared<const BinTable>(std::move(bins_));
    } else {
      bins.fail("expected a list, or the path of a table");
    }
  }

  void set_targets(const Json& targets, const Json& keys, Job& job) {
    if (targets.is(Json::Kind::text)) {
      const std::filesystem::path path = file_named(targets);
      set_from(keys, "targets_encoding", options_.encoding, &Json::text);
      targets.checked([&] { read_targets(path, job, options_); });
    } else if (targets.is(Json::Kind::list)) {
      job.targets = std::move(targets_);
      job.columns.clear();
      job.clock_times = job.clock_times || clock_times_;
    } else {
      targets.fail("expected a list, or the path of a table");
    }
  }

  std::filesystem::path folder_;
  ReadOptions options_;
  PlaceReader places_;
  std::vector<Target> targets_;
  std::vector<Link> links_;
  BinTable bins_;
  std::int64_t bin_count_ = 0;
  TextMapBuilder rows_;
  MapData terrain_;
  bool clock_times_ = false;  ///< Among the targets.
};

}  // namespace
}  // namespace gridtour::io

namespace gridtour {

void apply_job_keys(std::string_view json, Job& job, const std::filesystem::path& folder,
                    const ReadOptions& options) {
  io::JobFileReader(folder, options).apply(json, job);
}

}  // namespace gridtour
