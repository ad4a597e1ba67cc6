// Text has been through `decoded`; the caller adds the file's name to errors.
#pragma once

#include <gridtour/read.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/tables/rows.hpp"

namespace gridtour::io {

void parse_targets(const Table& table, Job& job, const ReadOptions& options);
void parse_targets(std::string_view text, Job& job, const ReadOptions& options);

/// The line that each of the job's targets was read from. Jobs do not keep these.
std::vector<std::size_t> lines_of_targets(const Table& table, Job job, const ReadOptions& options);

}  // namespace gridtour::io
