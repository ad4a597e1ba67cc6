// Clp, set up to be silent, to count its work and to stop when the budget is spent.
#pragma once

#include <ClpSimplex.hpp>
#include <vector>

#include "order/tsp/proof/state.hpp"

namespace gridtour::proof {

/// Solve the model only by `run_simplex`: `initialSolve` installs a signal handler, and draws
/// on a random generator that all threads share.
void configure_simplex(ClpSimplex& model, ProofState& state);

enum class Simplex : std::uint8_t { kPrimal, kDual };

/// Starts from the model's basis.
void run_simplex(ClpSimplex& model, Simplex method, int most_steps, ProofState& state);

/// Duals from -1 to 1 that show why a model is infeasible: those of the least total by which its
/// rows must be broken. Clp's own ray is not always there.
std::vector<double> infeasibility_ray(const ClpSimplex& model, ProofState& state);

}  // namespace gridtour::proof
