// A library message mentions a key in backticks, alone or with a value: `snap`, `unknown=floor`,
// `beside=true`. A C++ program reads that as it stands, and each other front door respells it.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

namespace gridtour {

/// What may be mentioned besides a job's keys: a member of ReadOptions, and three calls.
inline constexpr auto kOtherMentions =
    std::to_array<std::string_view>({"walls", "check", "save", "read_targets(encoding)"});

struct Mention {
  std::string_view name;
  std::string_view value;  ///< Empty if there is none.
  bool is_heading;         ///< A colon follows, as in "`columns`: ...".
};

/// An empty one leaves mentions as they are.
using Spelling = std::function<std::string(const Mention&)>;

/// The message with each mention replaced. Text in quotation marks is the user's own, and stays.
std::string respelled(std::string_view message, const Spelling& spelling);

}  // namespace gridtour
