#pragma once

#include <gridtour/job.hpp>

namespace gridtour::io {

/// In a job that has `names_nodes`, turns each name that is a number into that node's position.
/// Options and tables can give a node in no other way.
void resolve_node_numbers(Job& job);

}  // namespace gridtour::io
