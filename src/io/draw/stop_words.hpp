#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

#include "io/draw/scene.hpp"
#include "io/text/stays.hpp"

namespace gridtour::draw {

inline constexpr double kLongestName = 12;  ///< In font sizes.

/// What a label holds: a stop's number, those of the picks from one cell, or also names and loads.
enum class Wording : std::uint8_t { number, numbers, full };

/// What a picture says of each stop, beside it and on hovering.
class StopWords {
 public:
  StopWords(const Job& job, const Plan& plan, const Scene& scene, Wording wording)
      : job_(job), stays_(job), plan_(plan), scene_(scene), wording_(wording) {}

  [[nodiscard]] std::string tip(std::size_t agent, std::size_t k) const;
  /// Whether a stop shares the label of the one before it, as picks from one bin do.
  [[nodiscard]] bool repeats(std::size_t agent, std::size_t k) const;
  /// For a stop, and those that repeat it.
  [[nodiscard]] std::string label(std::size_t agent, std::size_t first) const;

 private:
  const Job& job_;
  Stays stays_;
  const Plan& plan_;
  const Scene& scene_;
  Wording wording_;
};

}  // namespace gridtour::draw
