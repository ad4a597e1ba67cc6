// The options, their help, and how each changes a Request.
#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <gridtour/error.hpp>
#include <gridtour/limits.hpp>
#include <gridtour/solve.hpp>

#include <charconv>
#include <cmath>
#include <filesystem>
#include <limits>
#include <system_error>
#include <utility>

#include "request.hpp"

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

template <class Whole>
auto whole_between(Whole least, Whole most) {
  return [least, most](Text text) {
    Whole value = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    if (error != std::errc() || end != last || value < least || value > most) {
      throw InputError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
    }
    return value;
  };
}

std::vector<Agent> parse_agents(Text text) {
  return std::vector<Agent>(whole_between<std::size_t>(1, limits::kAgents)(text));
}

std::string parse_text(Text text) { return text; }

template <class Value>
Value& member_of(Job& job, Value Job::*member) {
  return job.*member;
}

template <class Value>
Value& member_of(Job& job, Value Options::*member) {
  return job.options.*member;
}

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

  /// An option that replaces a member of the job, or of its search options.
  template <class Member, class Parse>
  void key(Text name, Text type, Text help, Member member, Parse parse) {
    value(name, type, help, [&edits = request_.edits, member, parse](Text text) {
      edits.emplace_back(
          [member, parsed = parse(text)](Job& job) { member_of(job, member) = parsed; });
    })->take_last();
  }

  template <class Member>
  void flag(Text name, Text help, Member member) {
    const auto take = [&edits = request_.edits, member](std::int64_t count) {
      edits.emplace_back([member, count](Job& job) { member_of(job, member) = count > 0; });
    };
    command_.add_flag_function(name, take, help)->group(heading_);
  }

 private:
  CLI::App& command_;
  Request& request_;
  std::string heading_;
};

void add_reading_options(CLI::App& command, Request& request) {
  Section add(command, request, "Input");
  ReadOptions& reading = request.reading;
  add.value("--format", "NAME",
            "text, job, movingai, tsplib, layout, ros, image or tiles\n(default: by the extension)",
            [&](Text text) { reading.format = from_name<Format>(text); });
  add.repeated("--wall", "VALUE", "A tile number that is a wall",
               [&](Text text) { reading.walls.push_back(parse_real(text)); });
  add.value("--targets", "FILE", "A table of x, y or location, and optionally name, load",
            [&](Text text) { request.targets_file = text; });
  add.repeated("--column", "OURS=YOURS", "A header of that table: location=Bin", [&](Text text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
      throw InputError(fmt::format("'{}' lacks a '=', as in location=Bin", text));
    }
    reading.columns[text.substr(0, equals)] = text.substr(equals + 1);
  });
  add.value("--encoding", "NAME", "Of text files, such as windows-1252 (default: UTF-8)",
            [&](Text text) { reading.encoding = text; });
  add.value("--targets-encoding", "NAME", "Of the --targets file alone, such as utf-16",
            [&](Text text) { request.targets_encoding = text; });
  add.key("--group-by", "COLUMN", "One plan for each value in this column of the targets",
          &Job::group_by, parse_text);
}

void add_stop_options(CLI::App& command, Request& request) {
  Section add(command, request, "Stops and agents");
  add.key("--start", "P", "Default: the first depot, or else the best target", &Job::start,
          parse_place);
  add.key("--end", "P", "anywhere (default), start, or a position", &Job::end, parse_end);
  add.repeated("--target", "P", "A place to serve",
               [&](Text text) { request.targets.push_back(parse_place(text)); });
  add.repeated("--depot", "P", "A place that loads are carried to",
               [&](Text text) { request.depots.push_back(parse_place(text)); });
  add.key("--capacity", "C", "The most that an agent carries at a time", &Job::capacity,
          parse_real);
  add.key("--agents", "N", "How many share the work (default: 1)", &Job::agents, parse_agents);
  add.key("--objective", "NAME", "Minimise the total (default) or the longest route",
          &Job::objective, from_name<Objective>);
  add.flag("--beside", "Serve a target on a wall from a cell next to it", &Job::beside);
  add.key("--snap", "R", "Move a position on a wall to the nearest floor within R", &Job::snap,
          parse_real);
  add.flag("--allow-unserved", "Plan the rest, and list what was left out", &Job::allow_unserved);
}

void add_travel_options(CLI::App& command, Request& request) {
  Section add(command, request, "Travel");
  add.key("--moves", "RULE",
          "four, eight, king, diagonal-only or knight\n"
          "(default: eight on .map, ROS maps and images, else four)",
          &Job::moves, from_name<Moves>);
  add.flag("--cut-corners", "Let a diagonal step brush a wall", &Job::cut_corners);
  add.key("--metric", "NAME", "With no map: euclidean (default), manhattan or chebyshev",
          &Job::metric, from_name<Metric>);
  add.key("--clearance", "R", "Keep more than R away from walls", &Job::clearance, parse_real);
  add.key("--unknown", "AS", "A ROS map's unknown cells: wall (default) or floor", &Job::unknown,
          from_name<Unknown>);
  add.key("--cell-size", "L", "Multiply costs by L", &Job::cell_size, parse_real);
  add.key("--speed", "V", "Also give times, at V units of cost a second", &Job::speed, parse_real);
}

void add_time_limit(Section add) {
  add.key("--time-limit", "S", "Search until a proof, or be done in S seconds",
          &Options::time_limit, parse_real);
}

void add_search_options(const Section& section) {
  Section add = section;
  add.key(
      "--strategy", "NAME",
      "auto (default), exact (go on to a proof),\nnearest (nearest first) or given (input order)",
      &Options::strategy, from_name<Strategy>);
  add_time_limit(add);
  add.key("--seed", "N", "With no time limit, one seed gives one plan (default: 1)", &Options::seed,
          whole_between<std::uint64_t>(0, std::numeric_limits<std::uint64_t>::max()));
  add.key("--threads", "N", "Default: all cores", &Options::threads,
          whole_between<int>(1, limits::kThreads));
  add.flag("--compare", "Also report what given and nearest cost", &Options::compare);
}

void add_path_option(Section add) {
  add.key("--path", "DETAIL", "cells (default), corners or none", &Options::path,
          from_name<PathDetail>);
}

void add_output_options(CLI::App& command, Request& request) {
  Section add(command, request, "Output");
  command.add_flag("--json", request.json, "Print the plan as JSON")->group("Output");
  add.repeated("-o,--output", "FILE",
               "Also write the plan (.json), a stop list (.csv),\n"
               "a picture (.svg) or a replay page (.html)",
               [&](Text text) { request.outputs.push_back(text); });
  add_path_option(add);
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
  add_travel_options(command, request);
}

void add_solve(CLI::App& app, Request& request) {
  CLI::App& solve = add_command(app, request, Command::solve, "solve", "Plan a route");
  add_job_options(solve, request);
  add_search_options({solve, request, "Search"});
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
  add_search_options({check, request, ""});
  add_path_option({check, request, ""});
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
  add_time_limit({puzzle, request, "Search"});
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
