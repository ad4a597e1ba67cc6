#include "job/position_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>

#include <cmath>
#include <cstdint>

namespace gridtour {

std::string PlaceLabel::text() const {
  return number == kNone ? std::string(what) : fmt::format("{} {}", what, number);
}

void PositionForm::require(const Position& position, const PlaceLabel& label) {
  const auto in_range = [](double value) { return std::abs(value) <= limits::kCoordinate; };
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{} at {},{}{}{} {}", label.text(), position.x, position.y,
                                 position.more.empty() ? "" : ",",
                                 fmt::join(position.more.begin(), position.more.end(), ","),
                                 cause));
  };
  if (!in_range(position.x) || !in_range(position.y) ||
      !std::ranges::all_of(position.more, in_range)) {
    refuse("has a coordinate that is not finite, or is past the limit of 1e12");
  }
  if (position.more.size() + 2 > limits::kDimensions) {
    refuse(fmt::format("has more coordinates than the limit of {}", limits::kDimensions));
  }
  const int dimensions = static_cast<int>(position.more.size()) + 2;
  if (dimensions_ == 0) dimensions_ = dimensions;
  if (dimensions != dimensions_) {
    refuse(fmt::format("has {} coordinates, where this job's have {}", dimensions, dimensions_));
  }
  const auto is_whole = [](double x) {
    return x == static_cast<double>(static_cast<std::int64_t>(x));
  };
  if (job_.map && !job_.map->data().frame && !(is_whole(position.x) && is_whole(position.y))) {
    refuse("is no cell: a column and a row are whole numbers");
  }
  if (!job_.matrix) return;
  const int last = job_.matrix->size - 1;
  if (is_whole(position.x) && position.x >= 0 && position.x <= last && position.y == 0) return;
  if (!job_.names_nodes)
    refuse(fmt::format("is no node of the matrix, which has 0,0 to {},0", last));
  if (position.y != 0)
    refuse(fmt::format("is no node of the matrix; give a number from 0 to {}", last));
  throw InputError(fmt::format("{}: {} is no node of the matrix, which has 0 to {}", label.text(),
                               position.x, last));
}

}  // namespace gridtour
