// What a plan leaves out, for the outputs from which nothing may vanish.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridtour::io {

/// The views point into the job and the plan.
struct Omission {
  int target = 0;
  std::string_view name{};
  std::string_view reason{};
  std::string_view hint{};
  const Target* given = nullptr;  ///< Null if the job has no such target.

  [[nodiscard]] std::string_view order() const;
};

/// In input order. With no plan that is every target; those not at fault have the reason "no plan".
std::vector<Omission> omissions_of(const Job& job, const Plan& plan);

/// "3 targets in 2 orders", over all the plans; empty if nothing is left out.
std::string omissions_phrase(std::span<const Job> jobs, std::span<const Plan> plans);

}  // namespace gridtour::io
