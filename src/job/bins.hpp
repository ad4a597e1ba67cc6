// What a job's names stand for: bins of its table or of its layout, levels, and choices of bins.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridtour {

/// A view of a bin in the job.
struct NamedBin {
  const std::string* name = nullptr;
  const Bin* drawn = nullptr;             ///< On the layout;
  std::span<const Position> positions{};  ///< or else in the table.
  std::string_view called{};  ///< In `CallPlaces`: the location as written, with any level.
};

bool has_bins(const Job& job);

/// The bin that bears this very name.
std::optional<NamedBin> bin_bearing(const Job& job, std::string_view name);
/// The bin with the longest name that this one begins with, up to a separator.
std::optional<NamedBin> bin_beginning(const Job& job, std::string_view name);
/// The first of those two, or under `levels` the second.
std::optional<NamedBin> bin_named(const Job& job, std::string_view name);

/// Everywhere that a target may be served, or its load delivered.
struct CallPlaces {
  std::vector<NamedBin> bins{};
  std::span<const Position> positions{};      ///< Besides those of its bins.
  std::optional<std::string_view> unknown{};  ///< The first of its names that stands for no bin.
};

CallPlaces places_of(const Job& job, const Target& target);
CallPlaces places_of(const Job& job, const Delivery& delivery);

/// Of the locations that a stop's target or delivery may be served at, the one at the stop's bin,
/// with its level. Empty if the stop names no bin.
std::string_view chosen_location(const Job& job, const Stop& stop);

/// Whether a location may not say which bin is meant, so that stops must.
bool names_bins(const Job& job);

}  // namespace gridtour
