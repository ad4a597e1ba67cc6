#pragma once

#include <gridtour/job.hpp>

namespace gridtour {

/// The part of `validate` for what `avoid` cannot be combined with.
void validate_avoid(const Job& job);

/// `path` is the one in force, which may come from the call and not from the job.
void require_path_suits_avoid(const Job& job, PathDetail path);

}  // namespace gridtour
