// The options, their help, and how each changes a Request.
#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>
#include <gridtour/solve.hpp>

#include <charconv>
#include <cmath>
#include <filesystem>
#include <system_error>
#include <utility>

#include "io/maps/tile_legend.hpp"
#include "io/text/clock.hpp"
#include "io/text/names.hpp"
#include "job/keys.hpp"
#include "request.hpp"
#include "spelling.hpp"

namespace gridtour::cli {
namespace {

constexpr const char* kPositionsHelp =
    "A position P is x,y: column and row from 0 at the top left, metres on a ROS map,\n"
    "or a bin's name on a layout.\n\n";
constexpr const char* kExitHelp =
    "\n\nExit codes: 0 done; 1 no plan exists, or the plan is invalid; 2 bad input;\n"
    "3 a fault of gridtour's own; 130 Ctrl-C, after the best plan so far was written.";
constexpr const char* kMainExamples = R"(Examples:
  printf 'S.#*\n....\n*...\n' | gridtour solve -
  gridtour solve floor.txt --end start -o plan.json -o plan.svg
  gridtour check floor.txt --end start --plan plan.json
  gridtour solve --help)";
constexpr const char* kSolveExamples = R"(Examples:
  gridtour solve floor.txt --end start -o plan.svg
  gridtour solve city.map --targets stops.csv --time-limit 5 --json
  gridtour solve layout.csv --targets picks.csv --group-by order --compare -o routes.csv
  gridtour solve map.yaml --start -1.75,-0.75 --target 2,0.5 --clearance 0.2
  gridtour solve --targets points.csv --depot 0,0 --capacity 20 --agents 3 --objective longest)";
constexpr const char* kCheckExamples = R"(Example:
  gridtour solve floor.txt --end start -o plan.json
  gridtour check floor.txt --end start --plan plan.json)";
constexpr const char* kPuzzleExamples = R"(Examples:
  echo '3  1 0 1  0 2 0  1 0 1' | gridtour puzzle eighty-six
  echo '5, 7, [2,2], [4,4], [[3,0], [2,5]]' | gridtour puzzle squirrel -o plan.svg)";

using Text = const std::string&;

double parse_real(Text text) {
  double value = 0;
  if (!CLI::detail::lexical_cast(text, value) || !std::isfinite(value)) {
    throw InputError(fmt::format("'{}' is not a finite number", text));
  }
  return value;
}

std::uint64_t parse_whole(Text text, const Range& range) {
  std::uint64_t value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc() || end != last || value < range.least_whole() ||
      value > range.most_whole()) {
    throw InputError(fmt::format("'{}' is not a whole number from {} to {}", text,
                                 range.least_whole(), range.most_whole()));
  }
  return value;
}

std::vector<Agent> parse_agents(Text text) {
  return std::vector<Agent>(parse_whole(text, {1, limits::kAgents}));
}

KeyValue parse_value(const Key& key, Text text) {
  if (key.type == KeyType::number) return checked_number(parse_real(text), key.range, key.name);
  if (key.type == KeyType::duration) return io::parse_duration(text, key.name);
  if (key.type == KeyType::whole) return parse_whole(text, key.range);
  if (key.type == KeyType::choice) return std::uint64_t{io::index_among(key.choices, text)};
  return std::string_view(text);
}

void set_key(const KeyOf<Job>& key, Job& job, const KeyValue& value) { key.set(job, value); }
void set_key(const KeyOf<Options>& key, Job& job, const KeyValue& value) {
  key.set(job.options, value);
}

/// A key's help, in lines that fit beside the options.
std::string help_of(const Key& key) {
  constexpr std::size_t kWidth = 60;
  std::string help(key.help);
  for (std::size_t line = 0; help.size() - line > kWidth;) {
    const std::size_t space = help.rfind(' ', line + kWidth);
    if (space == std::string::npos || space < line) break;
    help[space] = '\n';
    line = space + 1;
  }
  return help;
}

const Key& job_key(std::string_view name) { return *find_key<Job>(name); }

/// Adds options to a command, under one heading of its help.
class Section {
 public:
  Section(CLI::App& command, Request& request, std::string heading)
      : command_(command), request_(request), heading_(std::move(heading)) {}

  /// An option whose values, one each time it is given, go to `take`.
  CLI::Option* value(Text names, Text type, Text help, const std::function<void(Text)>& take) {
    const auto take_all = [take, name = names.substr(names.rfind(',') + 1)](const auto& texts) {
      try {
        for (Text text : texts) take(text);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
      }
      return true;
    };
    return command_.add_option(names, take_all, help)->type_name(type)->group(heading_);
  }

  void repeated(Text names, Text type, Text help, const std::function<void(Text)>& take) {
    value(names, type, help + " (repeatable)", take)->take_all();
  }

  CLI::Option* value(const Key& key, const std::function<void(Text)>& take) {
    return value(option_for(key.name), std::string(key.placeholder), help_of(key), take);
  }

  void repeated(const Key& key, const std::function<void(Text)>& take) {
    repeated(option_for(key.name), std::string(key.placeholder), help_of(key), take);
  }

  /// The option of a key that is not plain, which replaces a member of the job.
  template <class Member, class Parse>
  void custom(std::string_view name, Member member, Parse parse) {
    value(job_key(name), [&edits = request_.edits, member, parse](Text text) {
      edits.emplace_back([member, parsed = parse(text)](Job& job) { job.*member = parsed; });
    })->take_last();
  }

  /// The options of the plain keys that `wanted` chooses.
  void plain(const std::function<bool(const Key&)>& wanted) {
    const auto add_from = [&](const auto& keys) {
      for (const auto& key : keys) {
        if (key.is_plain() && wanted(key)) add_plain(key);
      }
    };
    add_from(keys_of<Job>());
    add_from(keys_of<Options>());
  }

  void plain(Topic topic) {
    plain([topic](const Key& key) { return key.topic == topic; });
  }

 private:
  template <class Owner>
  void add_plain(const KeyOf<Owner>& key) {
    if (key.type == KeyType::flag) {
      const auto take = [&edits = request_.edits, &key](std::int64_t count) {
        edits.emplace_back([&key, count](Job& job) { set_key(key, job, count > 0); });
      };
      command_.add_flag_function(option_for(key.name), take, help_of(key))->group(heading_);
      return;
    }
    value(key, [&edits = request_.edits, &key](Text text) {
      parse_value(key, text);  // A fault is reported now, before any file is read.
      edits.emplace_back([&key, text](Job& job) { set_key(key, job, parse_value(key, text)); });
    })->take_last();
  }

  CLI::App& command_;
  Request& request_;
  std::string heading_;
};

void add_tile_options(Section& add, ReadOptions& options) {
  add.value(job_key("layer"), [&](Text text) { options.layer = text; });
  add.value(job_key("objects"), [&](Text text) { options.objects = text; });
  add.repeated(job_key("wall_tiles"), [&](Text text) {
    if (double tile = 0; CLI::detail::lexical_cast(text, tile)) {
      options.walls.push_back(parse_real(text));
    } else {
      io::parse_tile_ranges(text);  // A fault is reported now, before any file is read.
      options.wall_tiles.push_back(text);
    }
  });
  add.repeated(job_key("floor_tiles"), [&](Text text) { options.floor_tiles.push_back(text); });
  add.repeated(job_key("tile_costs"), [&](Text text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
      throw InputError(fmt::format("'{}' lacks a '=', as in 7=5", text));
    }
    options.tile_costs[text.substr(0, equals)] = parse_real(text.substr(equals + 1));
  });
}

void add_reading_options(CLI::App& command, Request& request) {
  Section add(command, request, "Input");
  ReadOptions& read_options = request.read_options;
  add.value("--format", "NAME",
            "text, job, movingai, tsplib, layout, ros, image, tiles or\ntiled (default: by the "
            "extension)",
            [&](Text text) { read_options.format = from_name<Format>(text); });
  add_tile_options(add, read_options);
  add.value(job_key("targets"), [&](Text text) { request.targets_file = text; });
  add.repeated("--column", "OURS=YOURS",
               "A header of that table: location=Bin. Rules are read only\nfrom columns named so: "
               "latest=Cutoff. OURS= turns\none off",
               [&](Text text) {
                 const std::size_t equals = text.find('=');
                 if (equals == std::string::npos) {
                   throw InputError(fmt::format("'{}' lacks a '=', as in location=Bin", text));
                 }
                 read_options.columns[text.substr(0, equals)] = text.substr(equals + 1);
               });
  add.value(job_key("encoding"), [&](Text text) { read_options.encoding = text; });
  add.value(job_key("targets_encoding"), [&](Text text) { request.targets_encoding = text; });
  add.value(job_key("bins"), [&](Text text) { request.bins_file = text; });
  add.value(job_key("sheet"), [&](Text text) { read_options.sheet = text; });
  add.value(job_key("targets_sheet"), [&](Text text) { read_options.targets_sheet = text; });
  add.value(job_key("bins_sheet"), [&](Text text) { read_options.bins_sheet = text; });
  add.plain(Topic::input);
  add.repeated(job_key("group_by"), [&](Text text) { request.group_by.push_back(text); });
}

void add_stop_options(CLI::App& command, Request& request) {
  Section add(command, request, "Stops and agents");
  add.custom("start", &Job::start, parse_place);
  add.custom("end", &Job::end, parse_end);
  add.repeated("--target", "P", "A place to serve",
               [&](Text text) { request.targets.push_back(parse_place(text)); });
  add.repeated(job_key("depots"), [&](Text text) { request.depots.push_back(parse_place(text)); });
  add.custom("agents", &Job::agents, parse_agents);
  add.plain(Topic::stops);
}

void add_rule_options(CLI::App& command, Request& request) {
  Section add(command, request, "Rules");
  add.value(job_key("shift"),
            [&](Text text) {
              request.edits.emplace_back([typed = io::parse_shift(text)](Job& job) {
                job.shift = typed.shift;
                job.clock_times = job.clock_times || typed.on_clock;
              });
            })
      ->take_last();
  add.plain(Topic::rules);
}

void add_output_options(CLI::App& command, Request& request) {
  Section add(command, request, "Output");
  command.add_flag("--json", request.json, "Print the plan as JSON")->group("Output");
  add.repeated(
      "-o,--output", "FILE",
      "Also write the plan (.json), a stop list (.csv),\n"
      "a workbook (.xlsx), a picture (.svg), a replay\npage (.html) or waypoints for Nav2 (.yaml)",
      [&](Text text) { request.outputs.push_back(text); });
  add.value("--sheets", "FILE.html", "Also write pick sheets to print, a page a trip",
            [&](Text text) { request.pick_sheets = text; });
  add.value("--heat-map", "FILE.svg", "Also draw how often each cell is walked",
            [&](Text text) { request.heat_map = text; });
  add.plain(Topic::output);
}

CLI::App& add_command(CLI::App& app, Request& request, Command kind, Text name, Text help) {
  return *app.add_subcommand(name, help)->callback([&request, kind] { request.command = kind; });
}

void add_job_options(CLI::App& command, Request& request) {
  Section(command, request, "Positionals")
      .value("FILE", "",
             "A map, a job or a benchmark instance; - is standard input.\n"
             "With none, the targets are points with no map",
             [&](Text text) { request.file = text; });
  add_reading_options(command, request);
  add_stop_options(command, request);
  add_rule_options(command, request);
  Section travel(command, request, "Travel");
  travel.plain(Topic::travel);
  travel.value(job_key("keep_out"), [&](Text text) { request.keep_out_file = text; });
  travel.value(job_key("speed_mask"), [&](Text text) { request.speed_mask_file = text; });
}

void add_solve(CLI::App& app, Request& request) {
  CLI::App& solve = add_command(app, request, Command::solve, "solve", "Plan a route");
  add_job_options(solve, request);
  Section(solve, request, "Search").plain(Topic::search);
  add_output_options(solve, request);
  solve.footer(std::string(kPositionsHelp) + kSolveExamples + kExitHelp);
}

void add_check(CLI::App& app, Request& request) {
  CLI::App& check = add_command(app, request, Command::check, "check",
                                "Replay a plan; print its cost or its first fault");
  Section(check, request, "Options")
      .value("--plan", "FILE", "The plan, as JSON", [&](Text text) { request.plan_file = text; })
      ->required();
  add_job_options(check, request);
  // Hidden and without effect, so that the options of a solve can be repeated as they are.
  Section hidden(check, request, "");
  hidden.plain(Topic::search);
  hidden.plain(Topic::output);
  check.footer(std::string(kPositionsHelp) + kCheckExamples + kExitHelp);
}

void add_puzzle(CLI::App& app, Request& request) {
  CLI::App& puzzle = add_command(app, request, Command::puzzle, "puzzle",
                                 "Answer a classic puzzle in its own format");
  Section add(puzzle, request, "Positionals");
  add.value("NAME", "", "battlefield, eighty-six or squirrel",
            [&](Text text) { request.puzzle = from_name<Puzzle>(text); })
      ->required();
  add.value("FILE", "", "Default: standard input", [&](Text text) { request.file = text; });
  Section(puzzle, request, "Search").plain([](const Key& key) { return key.name == "time_limit"; });
  add_output_options(puzzle, request);
  puzzle.footer(std::string(kPuzzleExamples) + kExitHelp);
}

/// Advice on a file that was named after FILE, with no option before it.
std::string second_file_hint(const CLI::App& command) {
  const std::vector<std::string> extras = command.remaining();
  std::error_code absent;
  if (command.get_name() == "puzzle" || extras.empty() ||
      !std::filesystem::is_regular_file(extras.front(), absent)) {
    return "";
  }
  return "\nThere is one FILE; a table of targets goes after --targets.";
}

}  // namespace

std::optional<Request> parse_request(int argc, const char* const* argv) {
  Request request;
  CLI::App app("Plans the shortest walk through the stops on a map.", "gridtour");
  app.set_version_flag("--version", "gridtour " + version(), "Print the version and exit");
  app.require_subcommand(0, 1);
  add_solve(app, request);
  add_check(app, request);
  add_puzzle(app, request);
  app.footer(std::string(kMainExamples) + kExitHelp);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      const CLI::App& command = *app.get_subcommands().front();
      throw InputError(fmt::format("{}{}\nSee 'gridtour {} --help'.", error.what(),
                                   second_file_hint(command), command.get_name()));
    }
  }
  if (app.get_subcommands().empty()) {
    throw InputError("begin with a command: solve, check or puzzle\nSee 'gridtour --help'.");
  }
  return request;
}

}  // namespace gridtour::cli
