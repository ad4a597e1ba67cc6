#pragma once

#include <gridtour/read.hpp>

#include "io/tables/rows.hpp"

namespace gridtour::io {

/// Replaces the job's bins. The caller adds the file's name to errors.
void parse_bins(const Table& table, Job& job, const ReadOptions& options);

}  // namespace gridtour::io
