// What to tell people of a place where nobody can stand. Nothing here decides that it is one.
#pragma once

#include <gridtour/job.hpp>

#include <string>
#include <string_view>

namespace gridtour {

/// In words that follow "the map's".
std::string extent_of(const Map& map);

/// Why a position on the job's map is not floor, in words that follow "is".
std::string_view obstacle_at(const Job& job, const Position& position);
bool is_plain_wall(std::string_view obstacle);
std::string remedy_for(const Job& job, std::string_view obstacle);

/// For a name that is not on the job's map.
std::string name_hint(const Job& job, std::string_view name);

/// Throws the InputError for a start, an end or a depot that has no floor. `what` names it.
[[noreturn]] void refuse_stand(const Job& job, const Place& place, std::string_view what);

}  // namespace gridtour
