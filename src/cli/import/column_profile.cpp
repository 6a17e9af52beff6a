#include "cli/import/column_profile.h"

#include <algorithm>
#include <charconv>

#include "base/arena.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/datetime/zone_abbreviations.h"

namespace sw {
namespace {

// What a value means in each convention.
struct FieldReadings {
  std::optional<std::string> first;
  std::optional<std::string> second;

  bool exist() const { return first || second; }
  const std::string& any() const { return first ? *first : *second; }
};

FieldReadings readings_as_number(std::string_view text) {
  return {respell_number(text, Convention::kFirst), respell_number(text, Convention::kSecond)};
}

void note_example(std::string_view text, std::uint64_t line, std::optional<FieldExample>& example) {
  if (!example) example = {line, std::string(text)};
}

void note_clue(const FieldReadings& readings, std::string_view text, std::uint64_t line,
               ConventionClues& clues) {
  if (readings.first == readings.second) return;
  std::optional<FieldExample>* example = &clues.either;
  if (!readings.second) example = &clues.first_only;
  if (!readings.first) example = &clues.second_only;
  note_example(text, line, *example);
}

bool is_valid_as(const Type* type, std::string_view text) {
  try {
    Arena arena;
    type->parse_text(text, {}, arena);
    return true;
  } catch (const SqlError&) {
    return false;
  }
}

bool fits_bigint(const std::optional<std::string>& number) {
  if (!number) return true;
  std::int64_t value = 0;
  const char* end = number->data() + number->size();
  const std::from_chars_result result = std::from_chars(number->data(), end, value);
  return result.ec == std::errc() && result.ptr == end;
}

// What follows a time of day at the start of `text`, or nullopt if there is none.
std::optional<std::string_view> after_time_of_day(std::string_view text) {
  const std::string_view clock =
      take_while(text, [](char c) { return is_digit(c) || c == ':' || c == '.'; });
  if (clock.find(':') == std::string_view::npos) return std::nullopt;
  skip_spaces(text);
  const std::string half = to_lower(text.substr(0, 2));
  if (half == "am" || half == "pm") text.remove_prefix(2);
  return trim_spaces(text);
}

bool may_be_day_number(std::string_view number) {
  const std::string_view days = take_while(number, is_digit);
  return days.size() == 5 && days >= "20000" && days < "60000";
}

bool has_local_zone_abbreviation(std::string_view date) {
  const std::string word = to_lower(date.substr(date.find_last_of(" 0123456789") + 1));
  const ZoneAbbreviation* zone = find_zone_abbreviation(word);
  return zone != nullptr && (zone->offset_s != 0 || !zone->zone.empty());
}

FieldKind kind_of_date(std::string_view respelled) {
  const std::string_view time = respelled.substr(std::string_view("2024-03-05").size());
  if (time.empty())
    return is_valid_as(date_type(), respelled) ? FieldKind::kDate : FieldKind::kText;
  const std::optional<std::string_view> zone = after_time_of_day(time.substr(1));
  if (!zone || !is_valid_as(timestamptz_type(), respelled)) return FieldKind::kText;
  return zone->empty() ? FieldKind::kTimestamp : FieldKind::kZonedTimestamp;
}

// Each of these three returns kNone unless the text is of its sort, and notes what it implies.

FieldKind note_number(std::string_view text, std::uint64_t line, ColumnProfile& profile) {
  const auto [digits, currency] = split_amount(text);
  const FieldReadings number = readings_as_number(digits);
  if (!number.exist()) return FieldKind::kNone;
  note_clue(number, text, line, profile.number_clues);
  if (digits.find(',') != std::string::npos) note_example(text, line, profile.first_comma);
  if (digits.find_first_of(",.") == std::string::npos) profile.has_number_without_marks = true;
  if (!number.first || !currency.empty() || looks_like_quantity(digits))
    profile.has_quantity = true;
  if (profile.currency.empty()) profile.currency = currency;
  if (!currency.empty() && currency != profile.currency) {
    note_example(text, line, profile.other_currency);
    return FieldKind::kText;
  }

  if (!may_be_day_number(text)) profile.may_be_day_numbers = false;
  if (looks_like_code(digits)) return FieldKind::kText;
  if (!fits_bigint(number.first)) profile.is_whole_in_first = false;
  if (!fits_bigint(number.second)) profile.is_whole_in_second = false;
  return FieldKind::kNumber;
}

FieldKind note_date(std::string_view text, std::uint64_t line, ColumnProfile& profile) {
  const FieldReadings date{respell_date(text, Convention::kFirst),
                           respell_date(text, Convention::kSecond)};
  const std::optional<std::string> year_first = respell_date(text, Convention::kYearFirst);
  const bool may_start_with_year = year_first && may_start_with_short_year(text);
  if (!date.exist() && !may_start_with_year) return FieldKind::kNone;
  note_clue(date, text, line, profile.date_clues);
  if (!date.exist()) note_example(text, line, profile.date_clues.neither);
  if (!year_first) note_example(text, line, profile.first_trailing_year);
  if (!has_full_year(text)) note_example(text, line, profile.first_short_year);
  if (!may_start_with_year) profile.may_start_with_year = false;
  if (has_local_zone_abbreviation(text)) note_example(text, line, profile.first_zone_abbreviation);
  if (looks_like_version(text)) return FieldKind::kText;
  return kind_of_date(date.exist() ? date.any() : year_first.value_or(""));
}

FieldKind note_time(std::string_view text, std::uint64_t line, ColumnProfile& profile) {
  if (after_time_of_day(text) != "") return FieldKind::kNone;
  const bool has_seconds = std::ranges::count(text, ':') == 2;
  std::string_view rest = text.substr(text.find(':') + 1);
  // 1:5 is a ratio, and 12:30.5 is minutes and seconds.
  if (!has_seconds && (take_while(rest, is_digit).size() != 2 || rest.starts_with('.'))) {
    return FieldKind::kNone;
  }
  if (!is_valid_as(time_type(), text)) return FieldKind::kNone;
  if (!has_seconds) note_example(text, line, profile.first_short_time);
  if (text.size() > std::string_view("3:45").size()) profile.has_clock_time = true;
  return FieldKind::kTime;
}

bool has_date_reading(std::string_view text) {
  return respell_date(text, Convention::kFirst) || respell_date(text, Convention::kSecond) ||
         (may_start_with_short_year(text) && respell_date(text, Convention::kYearFirst));
}

FieldKind note_field(std::string_view text, std::uint64_t line, ColumnProfile& profile) {
  for (const auto note : {note_number, note_date, note_time}) {
    if (const FieldKind kind = note(text, line, profile); kind != FieldKind::kNone) return kind;
  }
  if (equals_ignoring_case(text, "true") || equals_ignoring_case(text, "false")) {
    return FieldKind::kBoolean;
  }
  return text.size() == 36 && is_valid_as(uuid_type(), text) ? FieldKind::kUuid : FieldKind::kText;
}

FieldKind wider_kind(FieldKind left, FieldKind right) {
  const auto [low, high] = std::minmax(left, right);
  if (low == high || low == FieldKind::kNone) return high;
  if (low == FieldKind::kDate && high == FieldKind::kTimestamp) return high;
  return FieldKind::kText;
}

}  // namespace

std::optional<Convention> ConventionClues::verdict() const {
  if (first_only.has_value() == second_only.has_value()) return std::nullopt;
  return first_only ? Convention::kFirst : Convention::kSecond;
}

void ColumnProfile::add(std::string_view text, std::uint64_t line) {
  const std::string_view trimmed = trim_spaces(text);
  if (trimmed.empty()) return;
  if (trimmed.size() < text.size()) has_padding = true;
  const std::optional<std::string> narrow = narrow_full_width(trimmed);
  const std::string_view plain = narrow ? *narrow : trimmed;
  const FieldKind own_kind = note_field(plain, line, *this);
  if (!first_open_order && leaves_order_open(plain) && !has_date_reading(plain)) {
    first_open_order = {line, std::string(text)};
  }
  ++(own_kind == FieldKind::kText ? text_count : typed_count);
  kind = wider_kind(kind, own_kind);
  if (kind == FieldKind::kText) note_example(text, line, first_misfit);
}

FieldKind kind_of_field(std::string_view text) {
  ColumnProfile profile;
  profile.add(text, 0);
  return profile.kind;
}

bool stands_for_null(std::string_view text, const ImportOptions& options) {
  text = trim_spaces(text);
  return text.empty() || std::ranges::find(options.nulls, text) != options.nulls.end();
}

}  // namespace sw
