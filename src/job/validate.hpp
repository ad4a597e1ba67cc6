#pragma once

#include <gridtour/error.hpp>
#include <gridtour/job.hpp>

#include "job/load.hpp"

namespace gridtour {

/// Throws InputError for what is wrong with a job before any position is looked up.
void validate(const Job& job);
void validate(const Options& options);

/// Its message already begins with the name of the targets' file.
struct TableError : InputError {
  using InputError::InputError;
};

/// Runs `work`, and puts the name of the job's file before the message of an InputError.
template <class Work>
auto naming_the_source(const Job& job, Work&& work) {
  try {
    return work();
  } catch (const TableError&) {
    throw;
  } catch (const InputError& error) {
    if (job.source.empty()) throw;
    throw InputError(job.source + ": " + error.what());
  }
}

}  // namespace gridtour
