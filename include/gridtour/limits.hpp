// Input beyond these is refused with an InputError, before memory is taken for it.
#pragma once

#include <cstdint>

namespace gridtour::limits {

inline constexpr std::int64_t kMapSide = 1'000'000;
inline constexpr std::int64_t kMapCells = 100'000'000;
inline constexpr std::int64_t kTargets = 10'000'000;
inline constexpr std::int64_t kAgents = 10'000;
inline constexpr std::int64_t kDepots = 10'000;
inline constexpr std::int64_t kLinks = 1'000'000;
inline constexpr std::int64_t kLinksAtACell = 200;
inline constexpr std::int64_t kPrecedences = 50'000'000;  ///< Entries of `after`, in all.
inline constexpr std::int64_t kDimensions = 64;
inline constexpr std::int64_t kMatrixNodes = 20'000;
inline constexpr std::int64_t kPathCells = 200'000'000;
/// Under `avoid`: the floor's cells times the places that agents go to, and the ticks of one path.
inline constexpr std::int64_t kTrafficDistances = 1'000'000'000;
inline constexpr std::int64_t kTicks = 10'000'000;
inline constexpr std::int64_t kThreads = 1024;
inline constexpr std::int64_t kFileBytes = 4'000'000'000;
inline constexpr std::int64_t kWorkbookBytes = 500'000'000;  ///< Unpacked, of the parts read.
inline constexpr std::int64_t kSheetCells = 50'000'000;  ///< That are filled, or in merged ranges.
inline constexpr std::int64_t kXmlItems =
    5'000'000;  ///< Tags and attributes that are held at once.
inline constexpr std::int64_t kTilesetBytes = 100'000'000;  ///< With templates, of one level.
inline constexpr std::int64_t kYamlBytes = 100'000;
inline constexpr std::int64_t kWaypointBytes = 5'000'000;
inline constexpr std::int64_t kTitleRows = 100;            ///< Above the header of a targets table.
inline constexpr std::int64_t kCarriedCells = 50'000'000;  ///< Rows times carried columns.
inline constexpr std::int64_t kJsonDepth = 32;
inline constexpr std::int64_t kJsonValues = 1'000'000;  ///< Outside the lists that are streamed.
inline constexpr double kCoordinate = 1e12;             ///< Also the largest entry of a matrix.
inline constexpr double kLoad = 1e9;                    ///< Also the largest capacity.
inline constexpr double kLeastCellCost = 1e-6;
inline constexpr double kCellCost = 1e9;

}  // namespace gridtour::limits
