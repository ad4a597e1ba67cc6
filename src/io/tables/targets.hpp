// Text has been through `decoded`; the caller adds the file's name to errors.
#pragma once

#include <gridtour/read.hpp>

#include <string_view>

#include "io/tables/rows.hpp"

namespace gridtour::io {

void parse_targets(const Table& table, Job& job, const ReadOptions& options);
void parse_targets(std::string_view text, Job& job, const ReadOptions& options);

}  // namespace gridtour::io
