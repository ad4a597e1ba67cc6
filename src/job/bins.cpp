#include "job/bins.hpp"

#include <gridtour/error.hpp>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "job/stops.hpp"

namespace gridtour {
namespace {

constexpr char kEitherMark = '|';

bool is_choice_of_bins(const Job& job, std::string_view location) {
  return location.find(kEitherMark) != location.npos && has_bins(job) &&
         !bin_bearing(job, location);
}

void add_named_bin(const Job& job, std::string_view name, CallPlaces& places) {
  if (const std::optional<NamedBin> bin = bin_named(job, name)) {
    places.bins.emplace_back(*bin).called = name;
  } else if (!places.unknown) {
    places.unknown = name;
  }
}

void add_location(const Job& job, std::string_view location, CallPlaces& places) {
  if (!is_choice_of_bins(job, location)) return add_named_bin(job, location, places);
  // Exports join a fixed number of columns, some of them empty.
  for (std::size_t at = 0; at < location.size();) {
    const std::size_t end = std::min(location.find(kEitherMark, at), location.size());
    const std::string_view name = trimmed(location.substr(at, end - at));
    if (!name.empty()) add_named_bin(job, name, places);
    at = end + 1;
  }
  if (places.bins.empty() && !places.unknown) places.unknown = "";
}

template <class Call>
CallPlaces places_of_call(const Job& job, const Call& call, std::span<const std::string> names) {
  CallPlaces places;
  if (!call.location.empty()) {
    add_location(job, call.location, places);
  } else if (call.any_of.empty() && names.empty()) {
    places.positions = {&call.at, 1};
  } else {
    places.positions = call.any_of;
    for (const std::string& name : names) add_location(job, name, places);
  }
  return places;
}

}  // namespace

void BinTable::add(std::string_view name, Position at) {
  if (trimmed(name).empty()) throw InputError("a bin needs a name");
  const auto [number, is_new] = numbers_.try_emplace(folded(name), entries_.size());
  if (is_new) entries_.push_back({std::string(trimmed(name))});
  std::vector<Position>& positions = entries_[number->second].positions;
  if (positions.empty() || positions.back() != at) positions.push_back(std::move(at));
}

const BinTable::Entry* BinTable::find(std::string_view name) const {
  const auto found = numbers_.find(folded(name));
  return found == numbers_.end() ? nullptr : &entries_[found->second];
}

bool has_bins(const Job& job) { return job.bins || (job.map && !job.map->data().bins.empty()); }

std::optional<NamedBin> bin_bearing(const Job& job, std::string_view name) {
  if (const BinTable::Entry* entry = job.bins ? job.bins->find(name) : nullptr) {
    return NamedBin{.name = &entry->name, .positions = entry->positions};
  }
  if (const Bin* bin = job.map ? job.map->find_bin(name) : nullptr) {
    return NamedBin{.name = &bin->name, .drawn = bin};
  }
  return std::nullopt;
}

std::optional<NamedBin> bin_beginning(const Job& job, std::string_view name) {
  constexpr std::size_t kLongestName = 256;  // Keeps a huge name from taking quadratic time.
  name = trimmed(name).substr(0, kLongestName);
  for (std::size_t end = 0; (end = name.find_last_of("-./_ ")) != name.npos;) {
    name = name.substr(0, end);
    if (const std::optional<NamedBin> bin = bin_bearing(job, name)) return bin;
  }
  return std::nullopt;
}

std::optional<NamedBin> bin_named(const Job& job, std::string_view name) {
  const std::optional<NamedBin> bin = bin_bearing(job, name);
  return bin || !job.levels ? bin : bin_beginning(job, name);
}

CallPlaces places_of(const Job& job, const Target& target) {
  return places_of_call(job, target, target.rules->any_of_bins);
}

CallPlaces places_of(const Job& job, const Delivery& delivery) {
  return places_of_call(job, delivery, delivery.any_of_bins);
}

std::string_view chosen_location(const Job& job, const Stop& stop) {
  const Target* target = target_at(job, stop);
  if (stop.bin->empty() || target == nullptr) return "";
  const std::optional<Delivery>& to = target->rules->to;
  const bool delivers = stop.kind == StopKind::delivery && to;
  for (const NamedBin& bin : (delivers ? places_of(job, *to) : places_of(job, *target)).bins) {
    if (*bin.name == *stop.bin) return bin.called;
  }
  return *stop.bin;
}

bool names_bins(const Job& job) {
  if (!has_bins(job)) return false;
  return job.levels || std::ranges::any_of(job.targets, [&](const Target& target) {
           const std::optional<Delivery>& to = target.rules->to;
           return is_choice_of_bins(job, target.location) || !target.rules->any_of_bins.empty() ||
                  (to && (is_choice_of_bins(job, to->location) || !to->any_of_bins.empty()));
         });
}

}  // namespace gridtour
