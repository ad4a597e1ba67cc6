// Plans a job, and writes the files of the last plans.
#include <gridtour/gridtour.hpp>

#include <atomic>
#include <utility>

#include "io/report/figures.hpp"
#include "io/report/waypoint_writer.hpp"
#include "io/tables/targets.hpp"
#include "job/whole_or_groups.hpp"
#include "outcome.hpp"
#include "tables.hpp"

/// The worker shows the progress, and answers whether the user has asked to stop.
extern "C" bool gridtour_show_progress(const char* progress);

namespace gridtour::web {
namespace {

Groups last_groups;
std::vector<Plan> last_plans;

Message words_for(const Progress& progress, const Job& job) {
  Message words{{"done", progress.jobs_done}, {"groups", progress.jobs}};
  if (progress.cost) words["cost"] = io::objective_text(job, *progress.cost);
  if (progress.lower_bound) words["bound"] = io::objective_text(job, *progress.lower_bound);
  return words;
}

using Lines = std::vector<std::vector<std::size_t>>;

/// For each group, the lines of its targets in their table; empty if they come from none. This
/// reads the job again, which only a plan with faults needs.
Lines lines_of_groups(const Message& keys) {
  Job job = job_of(keys);
  if (job.table.empty()) return {};
  const TableSource source = TableSource::of(keys, "targets");
  std::vector<std::size_t> all;
  source.open([&](const io::Table& table) {
    all = io::lines_of_targets(table, job, {.columns = source.columns});
  });
  for (std::size_t k = 0; k < all.size(); ++k)
    job.targets.at(k).rules.edit().line = static_cast<int>(all[k]);
  Lines lines;
  for (const Job& group : groups_of(std::move(job)).jobs) {
    lines.emplace_back();
    for (const Target& target : group.targets) lines.back().push_back(target.rules->line);
  }
  return lines;
}

/// The outputs that these plans cannot have, each with the reason.
Message withheld_outputs() {
  Message reasons = Message::object();
  const Job& job = last_groups.jobs.front();
  if (!job.map) reasons["heat_map"] = "the job has no map";
  if (job.options.path == PathDetail::none) reasons["heat_map"] = marked("`path=none` is chosen");
  try {
    io::require_one_robot(job, last_plans.size());
  } catch (const InputError& error) {
    reasons["waypoints"] = marked(error.what());
  }
  return reasons;
}

}  // namespace

Message plan(const Message& request) {
  last_plans = {};
  last_groups = {};
  const Message& keys = request.at("job");
  last_groups = groups_of(job_of(keys));
  if (last_groups.jobs.empty()) throw InputError("targets: the table has no rows to group");

  std::atomic<bool> stop = false;
  const auto show = [&](const Progress& progress) {
    if (gridtour_show_progress(words_for(progress, last_groups.jobs.front()).dump().c_str()))
      stop = true;
  };
  last_plans = plans_for(last_groups, {.threads = 1, .on_progress = show, .stop = &stop});
  for (Plan& own : last_plans) {
    // A search that was cut short has found no fault with the targets that it did not get to.
    if (!stop || own.status != Status::unknown) continue;
    std::erase_if(own.unserved,
                  [](const Unserved& it) { return it.reason == Reason::does_not_fit; });
  }
  std::optional<Lines> lines;
  Message reply = outcome_of(last_groups.jobs, last_plans, [&](std::size_t group, int target) {
    if (!lines) lines = lines_of_groups(keys);
    return lines->empty() ? 0 : lines->at(group).at(target);
  });
  reply["wasStopped"] = stop.load();
  reply["withheld"] = withheld_outputs();
  return reply;
}

Message write(const Message& request) {
  if (last_plans.empty()) throw InputError("there is no plan to write");
  const std::string output = request.at("output");
  const std::string path = std::string(kOutputFolder) + request.at("name").get<std::string>();
  if (output == "sheets") {
    save_pick_sheets(path, last_groups.jobs, last_plans);
  } else if (output == "heat_map") {
    save_heat_map(path, last_groups.jobs, last_plans);
  } else {
    save(path, last_groups.jobs, last_plans);
  }
  return {{"attachments", {{"file", path}}}};
}

}  // namespace gridtour::web
