// The replay page's map, as the `MapData` of page/data.js.
#pragma once

#include <gridtour/job.hpp>

#include "io/draw/page_json.hpp"
#include "io/draw/scene.hpp"

namespace gridtour::draw {

/// Writes every cell, however large the map is; null if the job has none. Returns the part of the
/// map that is known.
Box write_map_data(PageJson& json, const Job& job);

}  // namespace gridtour::draw
