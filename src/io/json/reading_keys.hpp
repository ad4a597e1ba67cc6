// The keys of a job file that say how the files that it names are read.
#pragma once

#include <gridtour/read.hpp>

#include "io/json/json.hpp"

namespace gridtour::io {

/// Sets those of the options that are not set yet.
void take_reading_keys(const Json& keys, ReadOptions& options);

}  // namespace gridtour::io
