#pragma once

#include <gridtour/job.hpp>

#include <vector>

namespace gridtour {

/// The job's `links` between cells of `ground`, its map with the clearance taken off. Throws
/// InputError for one that does not join floor.
std::vector<CellLink> links_in_cells(const Job& job, const Map& ground);

/// Throws InputError if one of the map's own links ends where the job may not walk.
void require_links_on_floor(const Job& job, const MapData& ground);

}  // namespace gridtour
