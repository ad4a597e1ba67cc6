#pragma once

namespace gridtour {

/// In place of the number of something, where there is none.
inline constexpr int kNone = -1;

}  // namespace gridtour
