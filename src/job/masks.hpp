// Nav2's filter masks, laid over a robot map. A cell takes the value under its centre.
#pragma once

#include <gridtour/job.hpp>

#include <cstddef>
#include <memory>

namespace gridtour {

/// Whether a mask or inflation may set a route's cost apart from its length.
inline bool has_cost_layers(const Job& job) {
  return job.keep_out || job.speed_mask || job.inflation > 0;
}

/// Throws InputError if a mask is malformed, or does not lie over a robot map.
void validate_masks(const Job& job);

/// False where there is no mask.
bool is_kept_out(const Job& job, Cell cell);
/// What the speed mask multiplies the cell's cost by.
double slowness_at(const Job& job, Cell cell);

/// These change a copy of the job's map.
void add_keep_out(const Job& job, MapData& map);
void add_speed_limits(const Job& job, MapData& map);

/// The same for equal masks, so that one that is read again finds the tables of the last time.
std::size_t fingerprint_of(const std::shared_ptr<const Mask>& mask);

}  // namespace gridtour
