#include "io/report/xlsx_file.hpp"

#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <random>
#include <sstream>

#include "io/text/input.hpp"

namespace gridtour {
namespace {

TEST(XlsxFile, ALongTableGoesOnInFurtherSheets) {
  const auto path = std::filesystem::temp_directory_path() /
                    fmt::format("gridtour-{:x}.xlsx", std::random_device()());
  io::XlsxFile file(path, 3);
  file.begin_sheet("Stops");
  file.begin_table();
  for (const char* cell : {"location", "A", "B", "C", "D", "E", "F"}) {
    file.text(cell);
    file.end_row();
  }
  file.close();
  const std::string bytes = io::read_bytes(path);
  std::filesystem::remove(path);
  EXPECT_NE(bytes.find("sheet3.xml"), std::string::npos);
  EXPECT_EQ(bytes.find("sheet4.xml"), std::string::npos);
}

TEST(OrderBaselines, AreWrittenReadAndAddedUp) {
  Job job;
  job.start = Position(0, 0);
  job.targets = {{.at = {10, 0}}};
  Plan plan = solve(job);
  plan.baselines = {12, 11, 40, 20};
  EXPECT_NE(to_json(plan).find(R"("single":40,"first_come":20})"), std::string::npos);
  EXPECT_EQ(to_json(plans_from(to_json(plan), "plan").front()), to_json(plan));

  std::vector plans{plan, plan};
  const auto report = [&] {
    std::ostringstream out;
    write_report(out, std::vector{job, job}, plans);
    return out.str();
  };
  EXPECT_NE(report().find("Single orders: 80; this plan saves 60 (75%)"), std::string::npos);
  plans[1].baselines = {12, 11};
  EXPECT_EQ(report().find("Single orders:"), std::string::npos);
}

}  // namespace
}  // namespace gridtour
