// One of the replay page's plans, as the `PlanData` of page/data.js.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include "io/draw/page_json.hpp"
#include "io/draw/scene.hpp"

namespace gridtour::draw {

/// `known` is the part of the job's map to show in any case.
void write_plan_data(PageJson& json, const Job& job, const Plan& plan, const Box& known);

}  // namespace gridtour::draw
