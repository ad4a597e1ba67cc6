#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <string>

#include "io/draw/backdrop.hpp"
#include "io/draw/scene.hpp"
#include "io/draw/svg.hpp"
#include "io/report/trips.hpp"

namespace gridtour::draw {

/// Small maps of single trips, as SVG for one web page. They share one drawing of the floor.
class TripMaps {
 public:
  explicit TripMaps(const Job& job);

  /// The page must hold this once.
  [[nodiscard]] std::string floor() const;
  [[nodiscard]] Scene scene_of(const Job& job, const Plan& plan) const;
  /// Stops are numbered from 0 within the trip. Empty for a matrix, which has no positions.
  [[nodiscard]] std::string draw(const Job& job, const Plan& plan, const Scene& scene,
                                 const io::TripRecord& trip) const;

 private:
  Backdrop backdrop_;
  Svg definition_;
  std::string id_;
};

}  // namespace gridtour::draw
