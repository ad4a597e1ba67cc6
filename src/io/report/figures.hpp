// Numbers as the report words them.
#pragma once

#include <gridtour/job.hpp>

#include <optional>
#include <string>

namespace gridtour::io {

/// With no zeros at the end.
std::string decimal(double value, int places);
std::string amount(double value);
std::string exact_amount(double value);
std::string duration(double seconds);

/// A cost of walking, with the job's unit.
std::string length_text(const Job& job, double cost);
/// A value of the job's objective: a length, a time, or prizes.
std::string objective_text(const Job& job, double cost);
/// What is known of such a value.
std::string quality(const Job& job, bool optimal, double cost, std::optional<double> bound);

}  // namespace gridtour::io
