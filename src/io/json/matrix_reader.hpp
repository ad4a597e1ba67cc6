#pragma once

#include <gridtour/job.hpp>

#include <cstddef>
#include <memory>

#include "io/json/json.hpp"

namespace gridtour::io {

/// Gathers a job file's matrix as its entries stream past.
class MatrixReader {
 public:
  /// The file's size keeps a long first row from taking memory for rows that never come.
  explicit MatrixReader(std::size_t file_bytes) : file_bytes_(file_bytes) {}

  void add_entry(const Json& entry);
  void end_row(const Json& row);
  std::shared_ptr<const Matrix> finish(const Json& rows) &&;

 private:
  std::size_t file_bytes_;
  Matrix matrix_;
  int row_ = 0;
  int column_ = 0;
};

}  // namespace gridtour::io
