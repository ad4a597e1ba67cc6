// A job's places, as the keys of a job file.
#pragma once

#include <gridtour/job.hpp>

#include "requests.hpp"

namespace gridtour::web {

/// `start`, `end`, `depots` and `targets`, so far as a map's or a puzzle's file can give them.
Message place_keys(const Job& job);

/// The job file that a puzzle amounts to.
Message puzzle_keys(const Job& job);

}  // namespace gridtour::web
