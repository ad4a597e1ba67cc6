// Phrases that the report and the drawings share.
#pragma once

#include <gridtour/job.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace gridtour {

/// "1 trip", "2 trips".
std::string counted(std::size_t count, std::string_view noun);

/// A hint or a warning, with the keys that it mentions in quotation marks. A file does not know
/// which front door its reader uses.
std::string plain_message(std::string_view message);

/// What follows a cost: " m" where the job gives lengths a size, or nothing. With terrain, a
/// cost is no length.
std::string_view unit_of(const Job& job);
/// The same for a path's own length, which terrain does not change.
std::string_view unit_of_length(const Job& job);

/// "at most 1.2% above the optimum", for a positive bound. It rounds up, since it is a promise.
std::string gap_phrase(double cost, double bound);

/// What a positive bound says of a plan that is not proved optimal. A percentage would say nothing
/// of a time of day, and little of the prizes left out.
std::string bound_phrase(const Job& job, double cost, double bound);

}  // namespace gridtour
