// What the values of one column say about its type, and about how they are to be read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/import/import_options.h"
#include "cli/import/spelling.h"

namespace sw {

// Which type's syntax a value has.
enum class FieldKind {
  kNone,
  kBoolean,
  kNumber,
  kDate,
  kTimestamp,
  kZonedTimestamp,
  kTime,
  kUuid,
  kText,
};

struct FieldExample {
  std::uint64_t line = 0;
  std::string text;
};

// The first values that bear on a choice of Convention.
struct ConventionClues {
  std::optional<FieldExample> first_only;
  std::optional<FieldExample> second_only;
  // It can be read both ways, with different results.
  std::optional<FieldExample> either;
  // It can be read in neither way, but only with the year first.
  std::optional<FieldExample> neither;

  // Nullopt unless the values allow just one.
  std::optional<Convention> verdict() const;
};

struct ColumnProfile {
  // Blank text says nothing.
  void add(std::string_view text, std::uint64_t line);

  // The narrowest that holds every value, in one convention or the other. kNone if there are none.
  FieldKind kind = FieldKind::kNone;
  // How many values are by themselves kText, and how many are of another kind.
  std::uint64_t text_count = 0;
  std::uint64_t typed_count = 0;
  // The one that made the column kText.
  std::optional<FieldExample> first_misfit;
  ConventionClues number_clues;
  ConventionClues date_clues;

  // The first number with a comma, which could be a list unless some value can only be a quantity.
  std::optional<FieldExample> first_comma;
  bool has_quantity = false;
  // Whether every number is a bigint in that convention.
  bool is_whole_in_first = true;
  bool is_whole_in_second = true;
  // Padding and currency signs come from a spreadsheet's number format.
  bool has_padding = false;
  bool has_number_without_marks = false;
  std::string currency;
  std::optional<FieldExample> other_currency;
  // Whether every number could be a spreadsheet's count of days, from 1954 to 2064.
  bool may_be_day_numbers = true;

  // The first that respell_date() cannot read, and that a date type would read by guessing.
  std::optional<FieldExample> first_open_order;
  // The first with a zone such as IST, which means different things in different countries.
  std::optional<FieldExample> first_zone_abbreviation;
  std::optional<FieldExample> first_short_year;
  std::optional<FieldExample> first_trailing_year;
  // Whether every date could start with a year of two digits.
  bool may_start_with_year = true;

  // The first time without seconds, which could be a score or a duration unless some value is
  // written as a clock would show it: 03:45, 3:45:00 or 3:45 pm.
  std::optional<FieldExample> first_short_time;
  bool has_clock_time = false;
};

FieldKind kind_of_field(std::string_view text);
// Whether it is blank, or named by --null.
bool stands_for_null(std::string_view text, const ImportOptions& options);

}  // namespace sw
