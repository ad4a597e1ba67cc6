// The three classic puzzles: their input as jobs, and plans as their answers.
#include <gridtour/limits.hpp>
#include <gridtour/write.hpp>

#include <utility>

#include "io/benchmarks/parsers.hpp"
#include "io/maps/text_map.hpp"
#include "io/text/numbers.hpp"
#include "io/text/scanner.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

struct BoardRules {
  int start_mark;
  Moves moves;
  Strategy strategy;
};

constexpr BoardRules kBattlefield{9, Moves::four, Strategy::nearest};
constexpr BoardRules kEightySix{2, Moves::diagonal_only, Strategy::exact};

void read_square(std::string_view word, Cell at, const BoardRules& rules, Job& job,
                 std::vector<Cell>& enemies) {
  const std::int64_t mark = parse_whole(word, "a square");
  if (mark == 1) {
    checked_count(std::ssize(enemies) + 1, limits::kTargets, "enemies");
    enemies.push_back(at);
  } else if (mark == rules.start_mark) {
    if (job.start) refuse("a second {}; a board has one start", mark);
    job.start = Position(at.x, at.y);
  } else if (mark != 0) {
    refuse("a square is {}; use 0 empty, 1 enemy, {} start", mark, rules.start_mark);
  }
}

Job read_board(Scanner& scanner, const BoardRules& rules) {
  const std::int64_t size = parse_whole(scanner.word(), "the board's size");
  Map::require_size(size, size);
  const auto side = static_cast<int>(size);
  Job job{.moves = rules.moves, .options = {.strategy = rules.strategy}};
  std::vector<Cell> enemies;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const std::string_view word = scanner.word();
      if (word.empty()) refuse("the board ends after {} of {} squares", y * side + x, side * side);
      read_square(word, {x, y}, rules, job, enemies);
    }
  }
  if (!scanner.word().empty()) refuse("there are more than {0} x {0} squares", side);
  if (!job.start) refuse("the board has no start, {}", rules.start_mark);
  job.targets = targets_at(enemies);
  job.map = Map({.width = side, .height = side, .ground = std::vector(size * size, Ground::floor)});
  return job;
}

/// The field is open ground and may be far larger than any map, so the job has none.
Job read_orchard(Scanner& scanner) {
  const std::int64_t height = parse_whole(scanner.word(), "the height");
  const std::int64_t width = parse_whole(scanner.word(), "the width");
  const auto position = [&](std::string_view what) {
    const std::int64_t y = parse_whole(scanner.word(), what);
    const std::string_view column = scanner.word();
    if (column.empty()) refuse("{} has a row but no column", what);
    const std::int64_t x = parse_whole(column, what);
    if (y < 0 || x < 0 || y >= height || x >= width) {
      refuse("{} at row {}, column {} is outside the {} x {} field", what, y, x, height, width);
    }
    return Position(checked_coordinate(static_cast<double>(x)),
                    checked_coordinate(static_cast<double>(y)));
  };
  Job job{.metric = Metric::manhattan, .capacity = 1, .y_down = true};
  job.depots = {position("the tree")};
  job.start = position("the squirrel");
  std::int64_t numbers = 0;
  for (Scanner ahead = scanner; !ahead.word().empty();) ++numbers;
  job.targets.reserve(checked_count(numbers / 2, limits::kTargets, "nuts"));
  for (; numbers > 0; numbers -= 2) job.targets.push_back({.at = position("a nut")});
  return job;
}

}  // namespace

Job parse_puzzle(Puzzle puzzle, std::string_view text) {
  Scanner scanner(text, ",[]{}()");
  scanner.skip_separators();
  if (scanner.at_end()) refuse("the puzzle is empty");
  return scanner.naming_line([&] {
    if (puzzle == Puzzle::squirrel) return read_orchard(scanner);
    return read_board(scanner, puzzle == Puzzle::battlefield ? kBattlefield : kEightySix);
  });
}

}  // namespace gridtour::io

namespace gridtour {

std::string puzzle_answer(Puzzle puzzle, const Plan& plan) {
  if (puzzle != Puzzle::eighty_six) return fmt::format("{:.0f}\n", plan.cost.value());
  return plan.cost ? fmt::format("Undertaker\n{:.0f}\n", *plan.cost) : "Shorei\n";
}

}  // namespace gridtour
