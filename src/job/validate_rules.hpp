#pragma once

#include <gridtour/job.hpp>

#include <cstddef>
#include <string_view>

namespace gridtour {

/// The part of `validate` for times, deliveries, precedence, prizes and orders.
void validate_rules(const Job& job);

/// Throws InputError. It names the target's file and line if it has rules from a table.
[[noreturn]] void refuse_target(const Job& job, std::size_t target, std::string_view cause);

bool has_deliveries(const Job& job);

}  // namespace gridtour
