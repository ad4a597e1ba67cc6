// A route cut into trips, for the report, the workbook and the pick sheets.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "job/times.hpp"

namespace gridtour::io {

/// One order, as it is picked.
struct Tote {
  std::string_view order{};  ///< Points into the plan.
  std::size_t targets = 0;
  double load = 0;
  double due = kNever;
};

struct TripRecord {
  std::size_t agent = 0;
  int number = 1;  ///< As `Stop::trip`.
  /// Indices of stops. A depot stop is the last of one trip, and the first of the next.
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t targets = 0;
  double cost = 0;
  double heaviest = 0;
  /// From setting out until it reaches its depot or is done. Absent with no speed and no clock.
  std::optional<Span> time{};
  std::vector<Tote> totes{};  ///< In the order of their numbers.
};

/// Agent by agent. A trip that serves nothing is listed if it walks, so that the costs add up.
std::vector<TripRecord> trip_records(const Job& job, const Plan& plan);

/// The trip's orders, with commas between them.
std::string order_names(const TripRecord& trip);

}  // namespace gridtour::io
