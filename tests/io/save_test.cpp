#include "io/fixtures.hpp"
#include "io/unfinished_files.hpp"

namespace gridtour::io {
namespace {

using SavedFiles = FileTest;

TEST_F(SavedFiles, TheExtensionChoosesTheFormat) {
  save(write("plan.JSON", "old"), Job{}, Plan{});
  EXPECT_EQ(content_of("plan.JSON"), to_json(Plan{}) + "\n");
  save(folder() / "stops.csv", Job{}, Plan{});
  EXPECT_TRUE(content_of("stops.csv").starts_with("group,agent,"));
}

TEST_F(SavedFiles, AFailureLeavesTheOldFileAndNothingElse) {
  const std::vector<Plan> plans(2);
  EXPECT_THROW(save(write("stops.csv", "old"), {}, plans), InputError);
  EXPECT_EQ(content_of("stops.csv"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder()), {}), 1);
}

TEST_F(SavedFiles, AReadOnlyFileIsKept) {
  const auto path = write("stops.csv", "old");
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  EXPECT_TRUE(fails_with([&] { save(path, Job{}, Plan{}); }, "the file is read-only"));
  EXPECT_EQ(content_of("stops.csv"), "old");
}

TEST_F(SavedFiles, OnlyUnfinishedFilesAreRemoved) {
  { const UnfinishedFile finished(write("a", "")); }
  const UnfinishedFile unfinished(write("b", ""));
  remove_unfinished_files();
  EXPECT_TRUE(std::filesystem::exists(folder() / "a"));
  EXPECT_FALSE(std::filesystem::exists(folder() / "b"));
}

TEST_F(SavedFiles, BadPathsAreRefusedBeforeAnyWork) {
  std::filesystem::create_directory(folder() / "d.svg");
  EXPECT_TRUE(fails_with([&] { require_output_path(folder() / "a.pdf"); }, "must end in .json"));
  EXPECT_TRUE(fails_with([&] { require_output_path(folder() / "no/a.csv"); }, "does not exist"));
  EXPECT_TRUE(fails_with([&] { require_output_path(folder() / "d.svg"); }, "cannot be written"));
}

}  // namespace
}  // namespace gridtour::io
