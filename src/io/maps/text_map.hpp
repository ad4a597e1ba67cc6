#pragma once

#include <gridtour/job.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace gridtour::io {

inline constexpr std::string_view kMapLetters = ".#*123456789SEDsed><^v";

/// Arrow::none for any letter but > < ^ v.
Arrow arrow_of_letter(char letter);

/// Readers gather cells, which are small, so that too many are refused with little memory.
std::vector<Target> targets_at(std::span<const Cell> cells);

/// Builds a job from rows of text-map letters, in a file of their own or in a job file.
class TextMapBuilder {
 public:
  void add_row(std::string_view row);
  Job finish() &&;

 private:
  void add_letter(std::string_view row, int x);

  MapData map_;
  std::vector<Cell> targets_;
  Job job_;
};

}  // namespace gridtour::io
