// The columns of a targets table that are read only where ReadOptions::columns names them.
#pragma once

#include <gridtour/job.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/tables/decimal_reader.hpp"
#include "io/tables/rows.hpp"
#include "io/tables/table_header.hpp"
#include "io/text/clock.hpp"
#include "job/keys.hpp"

namespace gridtour::io {

class KeyColumns {
 public:
  KeyColumns(const TableHeader& header, const Job& job, DecimalReader& decimals);

  [[nodiscard]] bool reads(std::size_t column) const;

  /// Sets the keys of the target with this index from the table's current row.
  void read_row(const Rows& table, std::size_t index, Target& target);
  /// Sets what only the whole table can settle: `rank`, `sequence`, `after`, and the job's
  /// `clock_times`.
  void finish(std::span<Target> targets, Job& job);

 private:
  using Index = std::optional<std::size_t>;

  template <class Owner>
  struct Plain {
    const KeyOf<Owner>* key;
    std::size_t column;
  };

  /// A cell that waits for `finish`.
  struct Kept {
    std::size_t target;
    std::string text;
  };

  template <class Owner>
  static std::vector<Plain<Owner>> plain_columns(const TableHeader& header,
                                                 std::string_view prefix);
  template <class Owner>
  void set_plain(const std::vector<Plain<Owner>>& columns, Owner& owner, TimeReader& times);

  [[nodiscard]] std::string_view cell(Index column) const;
  void note_plain_time(double number);
  KeyValue value_from(const Key& key, std::string_view text, TimeReader& times);
  std::optional<Delivery> delivery(TimeReader& times);
  void set_turns(std::string_view name, std::span<const Kept> cells, std::span<Target> targets,
                 Job& job);
  void set_references(std::span<Target> targets, const Job& job) const;

  DecimalReader& decimals_;
  const Job& job_;
  std::vector<std::size_t> all_;
  std::vector<Plain<Target>> of_target_;
  std::vector<Plain<TargetRules>> of_rules_;
  std::vector<Plain<Delivery>> of_delivery_;
  Index to_, to_x_, to_y_, to_z_, rank_, sequence_, after_;

  std::span<const std::string> row_;
  std::size_t line_ = 0;
  std::vector<Kept> ranks_;
  std::vector<Kept> sequences_;
  std::vector<Kept> afters_;
  bool saw_clock_ = false;
  std::size_t line_in_seconds_ = 0;     ///< The first with a time that is a number other than 0.
  std::size_t line_with_fraction_ = 0;  ///< The first where that number is not whole.
  bool could_be_days_ = true;           ///< As all those numbers are.
};

}  // namespace gridtour::io
