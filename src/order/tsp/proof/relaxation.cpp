#include "order/tsp/proof/relaxation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "order/tsp/proof/simplex.hpp"

namespace gridtour::proof {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::max();
constexpr int kMostNewEdgesPerNode = 2;
constexpr int kKeptEdgesPerNode = 4;
constexpr int kMostStepsPerRow = 100;
constexpr std::int64_t kWorkPerWrittenNode = 60;

std::pair<double, double> row_range(const CutRow& row) {
  const double level = row.level(row.cut->limit);
  return row.cut->kind == Cut::Kind::kAtMost ? std::pair(-kNoLimit, level)
                                             : std::pair(level, kNoLimit);
}

/// Removes the items at some places, which are in rising order.
template <class T>
void erase_places(std::vector<T>& items, const std::vector<int>& places, int offset) {
  std::size_t kept = 0;
  auto next = places.begin();
  for (int place = 0; place < std::ssize(items); ++place) {
    if (next != places.end() && *next - offset == place) {
      ++next;
    } else {
      std::swap(items[kept++], items[place]);
    }
  }
  items.resize(kept);
}

}  // namespace

Relaxation::Relaxation(ProofState& state)
    : state_(state), size_(state.size()), model_(std::make_unique<ClpSimplex>()) {
  configure_simplex(*model_, state);
}

Relaxation::~Relaxation() = default;

/// Clp's tolerances are absolute. An average edge costs 100; or more, up to what doubles can bear,
/// if the least gain that matters would be lost in the tolerances.
double Relaxation::best_scale() const {
  constexpr double kEdgeCost = 100;
  constexpr double kLeastGain = 1e-2;
  constexpr double kMostTourCost = 1e9;
  const auto cost = static_cast<double>(std::max<Cost>(state_.cost(), 1));
  const auto gain = static_cast<double>(state_.cost() - state_.wanted());
  return std::clamp(kLeastGain / gain, kEdgeCost * size_ / cost, kMostTourCost / cost);
}

std::vector<double> Relaxation::scaled_costs(std::span<const Link> edges) const {
  std::vector<double> costs;
  costs.reserve(edges.size());
  for (const Link& edge : edges) {
    const Cost cost = std::min(state_.costs()(edge.a, edge.b), state_.cost());
    costs.push_back(scale_ * static_cast<double>(cost));
  }
  return costs;
}

void Relaxation::load(const Snapshot& snapshot) {
  scale_ = best_scale();
  edges_ = snapshot.edges;
  rows_.clear();
  RowWriter writer(size_, edges_);
  SparseLines lines;
  for (int node = 0; node < size_; ++node) writer.write_degree(node, lines);
  const int count = static_cast<int>(edges_.size());
  const SparseLines columns = lines.transposed(count);
  const std::vector<double> ones(count, 1);
  const std::vector<double> twos(size_, 2);
  model_->loadProblem(count, size_, columns.starts.data(), columns.indices.data(),
                      columns.values.data(), nullptr, ones.data(), scaled_costs(edges_).data(),
                      twos.data(), twos.data());
  append_rows(writer, snapshot.cuts);
  if (state_.must_stop()) return;
  std::copy(snapshot.basis.begin(), snapshot.basis.end(), model_->statusArray());
}

Relaxation::Snapshot Relaxation::snapshot() const {
  Snapshot snapshot{edges_, {}};
  for (const CutRow& row : rows_) snapshot.cuts.push_back(row.cut);
  for (int i = 0; i < model_->numberColumns() + model_->numberRows(); ++i) {
    snapshot.basis.push_back(model_->getStatus(i));
  }
  return snapshot;
}

void Relaxation::add_cuts(std::span<const CutPtr> cuts) {
  if (cuts.empty()) return;
  RowWriter writer(size_, edges_);
  append_rows(writer, cuts);
}

void Relaxation::append_rows(RowWriter& writer, std::span<const CutPtr> cuts) {
  is_feasible_ = false;
  if (cuts.empty()) return;
  SparseLines lines;
  std::vector<double> lower;
  std::vector<double> upper;
  for (const CutPtr& cut : cuts) {
    state_.charge(kWorkPerWrittenNode * cut->members());
    if (state_.must_stop()) break;
    rows_.push_back(writer.sparsest_row(cut));
    writer.write(rows_.back(), lines);
    const auto [least, most] = row_range(rows_.back());
    lower.push_back(least);
    upper.push_back(most);
  }
  if (lower.empty()) return;
  model_->addRows(static_cast<int>(lower.size()), lower.data(), upper.data(), lines.starts.data(),
                  lines.indices.data(), lines.values.data());
}

int Relaxation::add_edges(std::span<const Link> edges) {
  const RowWriter present(size_, edges_);
  std::vector<Link> added;
  std::vector<int> added_at(size_);
  for (const Link& edge : edges) {
    if (std::max(added_at[edge.a], added_at[edge.b]) >= kMostNewEdgesPerNode || present.has(edge))
      continue;
    added.push_back(edge);
    ++added_at[edge.a];
    ++added_at[edge.b];
  }
  if (added.empty()) return 0;
  RowWriter writer(size_, added);
  SparseLines lines;
  for (int node = 0; node < size_; ++node) writer.write_degree(node, lines);
  for (const CutRow& row : rows_) {
    state_.charge(kWorkPerWrittenNode * row.cut->members() / 4);
    if (state_.must_stop()) return 0;
    writer.write(row, lines);
  }
  const int count = static_cast<int>(added.size());
  const SparseLines columns = lines.transposed(count);
  const std::vector<double> zeros(count);
  const std::vector<double> ones(count, 1);
  model_->addColumns(count, zeros.data(), ones.data(), scaled_costs(added).data(),
                     columns.starts.data(), columns.indices.data(), columns.values.data());
  edges_.insert(edges_.end(), added.begin(), added.end());
  return count;
}

bool Relaxation::is_slack(std::size_t row) const {
  return model_->getRowStatus(size_ + static_cast<int>(row)) == ClpSimplex::basic;
}

void Relaxation::drop_idle_cuts() {
  std::vector<int> idle;
  for (int i = 0; i < std::ssize(rows_); ++i) {
    if (is_slack(i) && rows_[i].cut->kind == Cut::Kind::kValid) idle.push_back(size_ + i);
  }
  if (idle.empty()) return;
  model_->deleteRows(static_cast<int>(idle.size()), idle.data());
  erase_places(rows_, idle, size_);
}

void Relaxation::drop_dear_edges() {
  const int most = kKeptEdgesPerNode * size_;
  const double* reduced = model_->dualColumnSolution();
  double ceiling = scale_ * (static_cast<double>(state_.cost()) - objective());
  if (std::ssize(edges_) > most) {
    std::vector<double> ranked(reduced, reduced + edges_.size());
    std::nth_element(ranked.begin(), ranked.begin() + most, ranked.end());
    ceiling = std::min(ceiling, ranked[most]);
  }
  std::vector<int> dear;
  for (int i = 0; i < std::ssize(edges_); ++i) {
    const bool unused = model_->getColumnStatus(i) == ClpSimplex::atLowerBound;
    if (unused && reduced[i] > std::max(ceiling, kRoundOff)) dear.push_back(i);
  }
  if (dear.empty()) return;
  model_->deleteColumns(static_cast<int>(dear.size()), dear.data());
  erase_places(edges_, dear, 0);
}

bool Relaxation::solve() {
  if (best_scale() > 2 * scale_) load(snapshot());
  const Simplex method = is_feasible_ ? Simplex::kPrimal : Simplex::kDual;
  run_simplex(*model_, method, kMostStepsPerRow * model_->numberRows(), state_);
  is_feasible_ = model_->isProvenOptimal();
  return is_feasible_;
}

std::vector<double> Relaxation::try_cuts(std::span<const CutPtr> cuts, int steps) {
  const int first = model_->numberRows();
  std::vector<int> trial_rows(cuts.size());
  std::iota(trial_rows.begin(), trial_rows.end(), first);
  add_cuts(cuts);
  if (state_.must_stop()) return {};
  for (const int row : trial_rows) model_->setRowBounds(row, -kNoLimit, kNoLimit);
  const std::vector<unsigned char> basis = snapshot().basis;
  std::vector<double> objectives;
  for (const int row : trial_rows) {
    const auto [least, most] = row_range(rows_[row - size_]);
    model_->setRowBounds(row, least, most);
    run_simplex(*model_, Simplex::kDual, steps, state_);
    objectives.push_back(model_->isProvenPrimalInfeasible() ? kNoLimit : objective());
    model_->setRowBounds(row, -kNoLimit, kNoLimit);
    std::copy(basis.begin(), basis.end(), model_->statusArray());
  }
  model_->deleteRows(static_cast<int>(trial_rows.size()), trial_rows.data());
  rows_.resize(first - size_);
  return objectives;
}

double Relaxation::objective() const { return model_->objectiveValue() / scale_; }

Support Relaxation::support() const {
  const double* uses = model_->primalColumnSolution();
  std::vector<UsedEdge> used;
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    if (uses[i] > kRoundOff) used.push_back({edges_[i].a, edges_[i].b, uses[i]});
  }
  return {size_, std::move(used)};
}

std::vector<CutPtr> Relaxation::binding_cuts() const {
  std::vector<CutPtr> cuts;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (!is_slack(i) && rows_[i].cut->kind == Cut::Kind::kValid) cuts.push_back(rows_[i].cut);
  }
  return cuts;
}

Duals Relaxation::read_duals(const double* values, double factor) const {
  Duals duals;
  for (int node = 0; node < size_; ++node)
    duals.nodes.push_back(to_fixed_point(factor * values[node]));
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const CutRow& row = rows_[i];
    const Wide dual = to_fixed_point(factor * values[size_ + i]);
    if (dual == 0 || (row.cut->kind == Cut::Kind::kAtMost) != (dual < 0)) continue;
    duals.cuts.emplace_back(row.cut, dual);
    for (std::size_t set = 0; set < row.counts_within.size(); ++set) {
      if (!row.counts_within[set]) continue;
      for (const int node : row.cut->sets[set]) duals.nodes[node] -= dual;
    }
  }
  return duals;
}

Duals Relaxation::duals() const {
  if (!model_->isProvenPrimalInfeasible()) {
    return read_duals(model_->dualRowSolution(), 1 / scale_);
  }
  constexpr double kToursAlongRay = 1e5;
  const double reach = kToursAlongRay * static_cast<double>(state_.cost());
  return read_duals(infeasibility_ray(*model_, state_).data(), reach);
}

}  // namespace gridtour::proof
