// What the tests of the file formats share.
#pragma once

#include <gtest/gtest.h>
#include <gridtour/gridtour.hpp>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

namespace gridtour::io {

/// A test with a scratch folder, which reads its input through the public functions.
class FileTest : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  std::filesystem::path write(const std::string& name, std::string_view content) {
    std::ofstream(folder_ / name, std::ios::binary) << content;
    return folder_ / name;
  }

  [[nodiscard]] std::string content_of(const std::string& name) const {
    std::ifstream file(folder_ / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  Job read(const std::string& name, std::string_view content, const ReadOptions& options = {}) {
    return read_job(write(name, content), options);
  }

  template <class Action>
  static testing::AssertionResult fails_with(Action action, std::string_view words) {
    try {
      action();
    } catch (const InputError& error) {
      if (std::string_view(error.what()).find(words) != std::string_view::npos) {
        return testing::AssertionSuccess();
      }
      return testing::AssertionFailure() << "the message is: " << error.what();
    }
    return testing::AssertionFailure() << "nothing was refused";
  }

  /// The message must name the file and go on with `words`.
  testing::AssertionResult refuses(const std::string& name, std::string_view content,
                                   const std::string& words, const ReadOptions& options = {}) {
    return fails_with([&] { read(name, content, options); }, name + ": " + words);
  }

 private:
  std::filesystem::path folder_ = std::filesystem::path(testing::TempDir()) /
                                  ("gridtour-" + std::to_string(std::random_device()()));
};

/// The map's rows with "/" between them: "." is floor, "#" a wall and "?" unknown.
inline std::string drawing_of(const Job& job) {
  std::string letters;
  for (int y = 0; y < job.map->height(); ++y) {
    if (y > 0) letters += '/';
    for (int x = 0; x < job.map->width(); ++x) {
      letters += ".#?"[static_cast<int>(job.map->data().ground[job.map->index_of({x, y})])];
    }
  }
  return letters;
}

inline std::vector<Position> positions_of(const Job& job) {
  std::vector<Position> positions;
  for (const Target& target : job.targets) positions.push_back(target.at);
  return positions;
}

inline testing::AssertionResult warns(const Job& job, std::string_view words) {
  for (const std::string& warning : job.warnings) {
    if (warning.find(words) != std::string::npos) return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the warnings are " << testing::PrintToString(job.warnings);
}

inline Place place_at(double x, double y) { return Position(x, y); }

}  // namespace gridtour::io
