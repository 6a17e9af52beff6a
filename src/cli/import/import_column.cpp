#include "cli/import/import_column.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "api/conversions.h"
#include "cli/import/spelling.h"
#include "types/conversion.h"

namespace sw {
namespace {

// One of the two things that a file can leave open.
struct ConventionQuestion {
  char category;
  ConventionClues ColumnProfile::* clues;
  std::string ImportOptions::* option;
  std::string_view flag;
  std::string_view first_answer;
  std::string_view second_answer;
  std::string_view doubt;
};

constexpr ConventionQuestion kDecimalQuestion{ImportColumn::kNumber,
                                              &ColumnProfile::number_clues,
                                              &ImportOptions::decimal,
                                              "--decimal",
                                              "point",
                                              "comma",
                                              "whether the decimal mark is a point or a comma"};
constexpr ConventionQuestion kDateOrderQuestion{ImportColumn::kDate,
                                                &ColumnProfile::date_clues,
                                                &ImportOptions::date_order,
                                                "--date-order",
                                                "dmy",
                                                "mdy",
                                                "whether the day or the month comes first"};

bool is_named_like_a_date(std::string_view name) {
  constexpr std::array<std::string_view, 12> kWords{"date",  "day",   "birthday", "dob",
                                                    "datum", "fecha", "created",  "updated",
                                                    "due",   "at",    "on",       "日付"};
  return std::ranges::any_of(kWords, [&](std::string_view word) {
    return fmt::format("_{}_", name).find(fmt::format("_{}_", word)) != std::string::npos;
  });
}

// What the file as a whole says, if its columns agree.
std::optional<Convention> convention_of_file(const ConventionQuestion& question,
                                             std::span<const ImportColumn> columns,
                                             std::span<const ColumnProfile> profiles) {
  ConventionClues all;
  for (const ImportColumn& column : columns) {
    if (column.category != question.category) continue;
    const ConventionClues& clues = profiles[column.field].*question.clues;
    if (clues.first_only) all.first_only = clues.first_only;
    if (clues.second_only) all.second_only = clues.second_only;
  }
  return all.verdict();
}

// The choice for one column.
class ConventionChoice {
 public:
  ConventionChoice(ImportColumn& column, const ColumnProfile& profile, const ImportOptions& options)
      : column_(column), profile_(profile), options_(options) {}

  void choose_for_numbers(char delimiter, std::optional<Convention> of_file) {
    if (const auto& misfit = profile_.other_currency) {
      return reject(*misfit,
                    fmt::format("is not in {} like the amounts before it", profile_.currency));
    }
    if (options_.decimal == "auto") {
      infer_decimal_mark(delimiter, of_file);
    } else {
      obey(kDecimalQuestion);
    }
    if (column_.category != ImportColumn::kNumber) return;
    const bool is_whole = column_.convention == Convention::kFirst ? profile_.is_whole_in_first
                                                                   : profile_.is_whole_in_second;
    if (column_.is_new && is_whole) column_.type = "bigint";
    if (!profile_.currency.empty()) {
      remark(fmt::format("is in {}, and the sign is dropped", profile_.currency));
    }
    if (column_.is_new && profile_.may_be_day_numbers && is_named_like_a_date(column_.name)) {
      remark("may hold a spreadsheet's day numbers; add one to date '1899-12-30' to get its day");
    }
  }

  void choose_for_dates(std::optional<Convention> of_file) {
    if (const auto& misfit = profile_.first_open_order; misfit && column_.has_day()) {
      throw bad_csv_line(misfit->line,
                         fmt::format("{:?} does not show a year, a month and a day", misfit->text))
          .detail(place())
          .hint(fmt::format("Write dates as 2024-03-05; a spreadsheet does if its cells have that "
                            "format. Or leave the line out with --omit-line {}, or name the text "
                            "with --null if it stands for a missing value.",
                            misfit->line));
    }
    const std::optional<FieldExample>& short_year = profile_.first_short_year;
    if (options_.date_order != "auto") {
      obey(kDateOrderQuestion);
    } else if (short_year && profile_.may_start_with_year) {
      throw doubt(*short_year, "which part is the year",
                  "Say which, with --date-order dmy, --date-order mdy or --date-order ymd.");
    } else {
      infer(kDateOrderQuestion, of_file);
    }
    if (column_.category == ImportColumn::kDate && short_year) {
      remark(fmt::format("has years of two digits, read as {} to {}; --first-year changes that",
                         options_.first_year, options_.first_year + 99));
    }
    if (const auto& zoned = profile_.first_zone_abbreviation; zoned && column_.is_new) {
      return reject(*zoned, "has a zone whose meaning may depend on the country");
    }
    if (column_.is_new && profile_.first_short_time)
      choose_for_short_times(*profile_.first_short_time);
  }

 private:
  void infer_decimal_mark(char delimiter, std::optional<Convention> of_file) {
    const ConventionClues& clues = profile_.number_clues;
    // Where commas part the fields, decimal commas are rare, and "1,5" may as well be a list.
    if (delimiter == ',' && clues.second_only) throw doubt(*clues.second_only, kDecimalQuestion);
    const bool has_format = profile_.has_padding || !profile_.currency.empty();
    if (clues.either && is_point_implied(*clues.either, delimiter, has_format)) {
      of_file = Convention::kFirst;
    }
    infer(kDecimalQuestion, of_file);
    if (column_.is_new && profile_.first_comma && !profile_.has_quantity && !has_format) {
      throw doubt(*profile_.first_comma, "whether there is one number or a list",
                  "For a number, give --decimal point or --decimal comma.");
    }
  }

  // Whether more than its spelling says that "1.234" is a fraction, or that "1,234" is not.
  bool is_point_implied(const FieldExample& value, char delimiter, bool has_format) const {
    if (value.text.find(',') == std::string::npos) return delimiter == ',';
    if (!column_.is_new && column_.is_integer()) return delimiter == ',';
    if (!profile_.currency.empty() && delimiter == ',') return true;
    // A format gives all numbers the same decimals, so if one has no mark, none has a fraction.
    return has_format && profile_.has_number_without_marks;
  }

  void choose_for_short_times(const FieldExample& example) {
    if (profile_.has_clock_time) {
      remark(fmt::format("has times such as {:?}, read as hours and minutes", example.text));
    } else {
      reject(example, "could be a score or a duration");
    }
  }

  void infer(const ConventionQuestion& question, std::optional<Convention> of_file) {
    const ConventionClues& clues = profile_.*question.clues;
    if (clues.first_only && clues.second_only) throw doubt(*clues.second_only, question);
    if (clues.neither) return reject(*clues.neither, "is not written like the others");
    if (clues.either && !clues.verdict() && !of_file) throw doubt(*clues.either, question);
    column_.convention = clues.verdict().value_or(of_file.value_or(Convention::kFirst));
  }

  void obey(const ConventionQuestion& question) {
    const std::string& answer = options_.*question.option;
    const ConventionClues& clues = profile_.*question.clues;
    std::optional<FieldExample> misfit = clues.neither;
    if (answer == question.first_answer) {
      if (clues.second_only) misfit = clues.second_only;
    } else if (answer == question.second_answer) {
      column_.convention = Convention::kSecond;
      if (clues.first_only) misfit = clues.first_only;
    } else {
      column_.convention = Convention::kYearFirst;
      misfit = profile_.first_trailing_year;
    }
    if (misfit) reject(*misfit, fmt::format("cannot be read with {} {}", question.flag, answer));
  }

  // The value rules the column's type out.
  void reject(const FieldExample& value, std::string_view problem) {
    if (!column_.is_new) {
      throw bad_csv_line(value.line, fmt::format("{:?} {}", value.text, problem)).detail(place());
    }
    column_.make_text();
    remark(fmt::format("is text because {:?} on line {} {}", value.text, value.line, problem));
  }

  SqlError doubt(const FieldExample& value, const ConventionQuestion& question) const {
    return doubt(value, question.doubt,
                 fmt::format("Say which, with {0} {1} or {0} {2}.", question.flag,
                             question.first_answer, question.second_answer));
  }

  SqlError doubt(const FieldExample& value, std::string_view what, std::string hint) const {
    if (column_.is_new) hint += fmt::format(" To keep it as text, give --text {}.", column_.name);
    return bad_csv_line(value.line, fmt::format("it is unclear {} in {:?}", what, value.text))
        .detail(place())
        .hint(std::move(hint));
  }

  std::string place() const { return fmt::format("It is in column {:?}.", column_.name); }

  void remark(std::string_view predicate) {
    column_.remarks.push_back(fmt::format("Column {} {}.", column_.name, predicate));
  }

  ImportColumn& column_;
  const ColumnProfile& profile_;
  const ImportOptions& options_;
};

}  // namespace

void choose_conventions(std::span<ImportColumn> columns, std::span<const ColumnProfile> profiles,
                        char delimiter, const ImportOptions& options) {
  const auto of_numbers = convention_of_file(kDecimalQuestion, columns, profiles);
  const auto of_dates = convention_of_file(kDateOrderQuestion, columns, profiles);
  for (ImportColumn& column : columns) {
    ConventionChoice choice(column, profiles[column.field], options);
    if (column.category == ImportColumn::kNumber) choice.choose_for_numbers(delimiter, of_numbers);
    if (column.category == ImportColumn::kDate) choice.choose_for_dates(of_dates);
  }
}

sapwood::Value ImportColumn::value_of(const CsvField& written, const ImportOptions& options) const {
  if (category == kString && written.is_quoted) return written.text;
  if (stands_for_null(written.text, options)) return {};
  if (category == kString) return written.text;

  // What has no respelling goes as it is, for the column's type to accept or refuse.
  const std::optional<std::string> narrow = narrow_full_width(written.text);
  const std::string_view text = trim_spaces(narrow ? *narrow : written.text);
  std::optional<std::string> respelled;
  if (category == kNumber) respelled = respell_number(split_amount(text).number, convention);
  if (category == kDate) respelled = respell_date(text, convention, options.first_year);
  // A program that keeps its numbers as floats writes 12 as 12.0.
  if (respelled && is_integer()) return without_zero_fraction(*respelled);
  return respelled.value_or(std::string(is_new ? text : written.text));
}

}  // namespace sw
