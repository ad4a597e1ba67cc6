#pragma once

#include <gridtour/job.hpp>

#include <algorithm>
#include <string>
#include <string_view>

#include "base/none.hpp"

namespace gridtour {

/// Names a place in messages; the text is only made when there is one.
struct PlaceLabel {
  std::string_view what;
  int number = kNone;
  [[nodiscard]] std::string text() const;
};

/// The form that all of a job's positions must have, wherever they are.
class PositionForm {
 public:
  explicit PositionForm(const Job& job) : job_(job), dimensions_(job.map || job.matrix ? 2 : 0) {}

  /// Throws InputError. With no map or matrix, the first position sets the number of coordinates.
  void require(const Position& position, const PlaceLabel& label);

  [[nodiscard]] int dimensions() const { return std::max(dimensions_, 2); }

 private:
  const Job& job_;
  int dimensions_;
};

}  // namespace gridtour
