// Maps and jobs, from arrays, files and job-file keys.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <charconv>
#include <limits>
#include <span>

#include "bindings.hpp"
#include "gil.hpp"
#include "job/place_advice.hpp"
#include "keys.hpp"
#include "state.hpp"

namespace gridtour::python {
namespace {

template <class Number>
using Table = nb::ndarray<const Number, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using Floats = nb::ndarray<const float, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

SharedJob shared(Job job) {
  nb::object grid = job.map ? nb::cast(*job.map, nb::rv_policy::copy) : nb::none();
  return {std::move(job), std::move(grid)};
}

template <class Number, class Make>
SharedJob job_on_cells(const Table<Number>& cells, Make make) {
  Map::require_size(cells.shape_ptr()[1], cells.shape_ptr()[0]);
  return shared({.map = make(static_cast<int>(cells.shape(1)), static_cast<int>(cells.shape(0)),
                             std::vector<Number>(cells.data(), cells.data() + cells.size()))});
}

Position position_in(const Table<double>& table, std::size_t row) {
  const std::size_t width = table.shape(1);
  if (width < 2) throw InputError("a position needs two or more coordinates");
  const double* const first = table.data() + row * width;
  return {first[0], first[1], {first + 2, first + width}};
}

/// Each number as the double nearest to its shortest decimal. NumPy's way, through an array of
/// text, takes ten times as long.
nb::object decimals_of(const Floats& floats) {
  std::vector<double> decimals(floats.size());
  for (std::size_t k = 0; k < decimals.size(); ++k) {
    std::array<char, 32> text{};
    const auto written = std::to_chars(text.data(), text.data() + text.size(), floats(k),
                                       std::chars_format::scientific);
    std::from_chars(text.data(), written.ptr, decimals[k]);
  }
  return to_array(std::move(decimals), {floats.size()});
}

nb::object costs_of(const Map& map) {
  std::vector<double> costs;
  costs.reserve(map.data().ground.size());
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      const bool floor = map.is_floor({x, y});
      costs.push_back(floor ? map.cost({x, y}) : std::numeric_limits<double>::infinity());
    }
  }
  return to_array(std::move(costs),
                  {static_cast<std::size_t>(map.height()), static_cast<std::size_t>(map.width())});
}

nb::object origin_of(const Map& map) {
  const std::optional<Frame>& frame = map.data().frame;
  return frame ? nb::object(nb::make_tuple(frame->origin.x, frame->origin.y)) : nb::none();
}

SharedJob robot_map_of(const Map& map, double x, double y, double resolution) {
  MapData data = map.data();
  data.frame = {.origin = {x, y}, .resolution = resolution};
  data.default_moves = Moves::eight;
  return shared({.map = Map(std::move(data))});
}

/// Each code is an Arrow.
SharedJob map_with_arrows(const Map& map, const Table<std::uint8_t>& codes) {
  MapData data = map.data();
  data.arrows.resize(codes.size());
  for (std::size_t k = 0; k < codes.size(); ++k)
    data.arrows[k] = static_cast<Arrow>(codes.data()[k]);
  return shared({.map = Map(std::move(data))});
}

SharedJob with_walls(const SharedJob& base, const Table<double>& positions) {
  if (!base.job.map) throw InputError("the job has no map");
  const Map& map = *base.job.map;
  std::vector<Cell> cells;
  for (std::size_t k = 0; k < positions.shape(0); ++k) {
    const Position at = position_in(positions, k);
    const std::optional<Cell> cell = map.cell_at({at.x, at.y});
    if (!cell)
      throw InputError("cells[" + std::to_string(k) + "] is outside the map, whose " +
                       extent_of(map));
    cells.push_back(*cell);
  }
  Job job = base.job;
  job.map = map.with_walls(cells);
  return shared(std::move(job));
}

SharedJob with_matrix(SharedJob result, const Table<double>& table) {
  Matrix matrix{static_cast<int>(table.shape(0)), {table.data(), table.data() + table.size()}};
  for (std::size_t k = 0; k < table.size(); k += table.shape(1) + 1) matrix.entries[k] = 0;
  result.job.matrix = std::make_shared<const Matrix>(std::move(matrix));
  result.job.names_nodes = true;
  return result;
}

SharedJob with_keys(const SharedJob& base, const std::string& keys,
                    const std::optional<Table<double>>& targets, const ReadOptions& read_options) {
  SharedJob result = base;
  Job& job = result.job;
  apply_job_keys(keys, job, {}, read_options);
  if (!targets) return result;
  job.columns.clear();
  job.targets.assign(targets->shape(0), {});
  for (std::size_t k = 0; k < job.targets.size(); ++k) job.targets[k].at = position_in(*targets, k);
  return result;
}

/// `reword` gets each new warning, and returns the one to keep.
SharedJob with_table(const SharedJob& base, const nb::bytes& table, const ReadOptions& read_options,
                     const nb::callable& reword) {
  SharedJob result = base;
  apply_targets(view_of(table), "targets", result.job, {.columns = read_options.columns});
  result.job.table.clear();  // Its lines mean nothing to the user, so later messages count targets.
  for (std::string& warning : std::span(result.job.warnings).subspan(base.job.warnings.size())) {
    warning = nb::cast<std::string>(reword(to_text(warning)));
  }
  return result;
}

SharedJob on_map_of(SharedJob moved, const SharedJob& other) {
  moved.job.map = other.job.map;
  moved.job.matrix = other.job.matrix;
  moved.grid = other.grid;
  return moved;
}

nb::list groups_of(const SharedJob& whole) {
  Groups groups = split_groups(whole.job);
  nb::list pairs;
  for (std::size_t k = 0; k < groups.jobs.size(); ++k) {
    pairs.append(
        nb::make_tuple(to_text(groups.names[k]), SharedJob{std::move(groups.jobs[k]), whole.grid}));
  }
  return pairs;
}

nb::object distances(const SharedJob& rules, const Table<double>& table) {
  std::vector<Position> positions;
  for (std::size_t k = 0; k < table.shape(0); ++k) positions.push_back(position_in(table, k));
  std::vector<std::string> warnings;
  Matrix matrix = without_gil([&] { return distance_matrix(rules.job, positions, &warnings); });
  return nb::make_tuple(to_array(std::move(matrix.entries), {positions.size(), positions.size()}),
                        to_list(warnings, to_message));
}

void restore(SharedJob* place, const nb::tuple& state) {
  SharedJob restored{from_state<Job>(view_of(nb::cast<nb::bytes>(state[0]))), state[1]};
  if (!restored.grid.is_none()) restored.job.map = nb::cast<const Map&>(restored.grid);
  new (place) SharedJob(std::move(restored));
}

void bind_grid(nb::module_& module) {
  nb::class_<Map>(module, "Grid")
      .def_prop_ro("width", &Map::width)
      .def_prop_ro("height", &Map::height)
      .def_prop_ro("resolution", &Map::resolution)
      .def_prop_ro("origin", origin_of)
      .def("costs", costs_of)
      .def("bins",
           [](const Map& map) {
             return to_list(map.data().bins, [](const Bin& bin) { return to_text(bin.name); });
           })
      .def_static("require_size", &Map::require_size)
      .def("__getstate__", [](const Map& map) { return to_bytes(state_of(map.data())); })
      .def("__setstate__", [](Map* place, const nb::bytes& state) {
        new (place) Map(from_state<MapData>(view_of(state)));
      });
}

void bind_job(nb::module_& module) {
  nb::class_<SharedJob>(module, "Job")
      .def(nb::init<>())
      .def_ro("grid", &SharedJob::grid)
      .def_prop_ro("is_grouped", [](const SharedJob& it) { return it.job.group_by.has_value(); })
      .def_prop_ro("names_nodes", [](const SharedJob& it) { return it.job.names_nodes; })
      .def_prop_ro("target_count", [](const SharedJob& it) { return it.job.targets.size(); })
      .def_prop_ro("threads", [](const SharedJob& it) { return it.job.options.threads; })
      .def("warnings", [](const SharedJob& it) { return to_list(it.job.warnings, to_message); })
      .def("with_keys", with_keys, nb::arg("keys"), nb::arg("targets").none(),
           nb::arg("read_options"))
      .def("with_matrix", with_matrix)
      .def("with_walls", with_walls)
      .def("with_table", with_table)
      .def("on_map_of", on_map_of)
      .def("groups", groups_of)
      .def("distances", distances)
      .def("__getstate__",
           [](const SharedJob& it) { return nb::make_tuple(to_bytes(state_of(it.job)), it.grid); })
      .def("__setstate__", restore);
}

void make_read_options(ReadOptions* place, const std::optional<std::string>& format,
                       std::vector<double> walls, std::map<std::string, std::string> columns,
                       const std::optional<std::string>& encoding, std::optional<std::string> sheet,
                       std::optional<std::string> targets_sheet,
                       std::optional<std::string> bins_sheet) {
  ReadOptions options{.walls = std::move(walls),
                      .columns = std::move(columns),
                      .sheet = std::move(sheet),
                      .targets_sheet = std::move(targets_sheet),
                      .bins_sheet = std::move(bins_sheet)};
  if (format) options.format = from_name<Format>(*format);
  if (encoding) options.encoding = *encoding;
  new (place) ReadOptions(std::move(options));
}

}  // namespace

void bind_input(nb::module_& module) {
  using Path = std::filesystem::path;
  bind_grid(module);
  bind_job(module);
  nb::class_<ReadOptions>(module, "ReadOptions")
      .def("__init__", make_read_options, nb::arg("format").none(), nb::arg("walls"),
           nb::arg("columns"), nb::arg("encoding").none(), nb::arg("sheet").none(),
           nb::arg("targets_sheet").none(), nb::arg("bins_sheet").none())
      .def_rw("layer", &ReadOptions::layer)
      .def_rw("objects", &ReadOptions::objects)
      .def_rw("wall_tiles", &ReadOptions::wall_tiles)
      .def_rw("floor_tiles", &ReadOptions::floor_tiles)
      .def_rw("tile_costs", &ReadOptions::tile_costs);
  module.attr("MOST_TARGETS") = limits::kTargets;
  module.attr("MOST_NODES") = limits::kMatrixNodes;
  module.attr("MOST_DIMENSIONS") = limits::kDimensions;
  module.def("from_walls",
             [](const Table<std::uint8_t>& walls) { return job_on_cells(walls, Map::from_walls); });
  module.def("from_costs",
             [](const Table<double>& costs) { return job_on_cells(costs, Map::from_costs); });
  module.def("decimals_of", decimals_of);
  module.def("map_with_arrows", map_with_arrows);
  module.def("robot_map_of", robot_map_of);
  module.def("from_keys", [](const std::string& keys) {
    Job job;
    apply_job_keys(keys, job);
    return shared(std::move(job));
  });
  module.def("read_job", [](const Path& path, const ReadOptions& read_options) {
    return shared(without_gil([&] { return read_job(path, read_options); }));
  });
  module.def("read_puzzle", [](const std::string& name, const Path& path) {
    return shared(without_gil([&] { return read_puzzle(from_name<Puzzle>(name), path); }));
  });
}

}  // namespace gridtour::python
