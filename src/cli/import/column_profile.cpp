#include "cli/import/column_profile.h"

#include <algorithm>
#include <charconv>

#include "types/builtin_types.h"
#include "types/conversion.h"

namespace sw {
namespace {

// What a value means in each convention.
struct FieldReadings {
  std::optional<std::string> first;
  std::optional<std::string> second;

  bool exist() const { return first || second; }
  const std::string& any() const { return first ? *first : *second; }
};

template <auto kRespell>
FieldReadings readings_of(std::string_view text) {
  return {kRespell(text, Convention::kFirst), kRespell(text, Convention::kSecond)};
}

void note_clue(const FieldReadings& readings, std::string_view text, std::uint64_t line,
               ConventionClues& clues) {
  if (readings.first == readings.second) return;
  std::optional<FieldExample>* example = &clues.either;
  if (!readings.second) example = &clues.first_only;
  if (!readings.first) example = &clues.second_only;
  if (!*example) *example = {line, std::string(text)};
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

FieldKind kind_of_date(std::string_view respelled) {
  const std::string_view time = respelled.substr(std::string_view("2024-03-05").size());
  if (time.empty())
    return is_valid_as(date_type(), respelled) ? FieldKind::kDate : FieldKind::kText;
  const std::optional<std::string_view> zone = after_time_of_day(time.substr(1));
  if (!zone || !is_valid_as(timestamptz_type(), respelled)) return FieldKind::kText;
  return zone->empty() ? FieldKind::kTimestamp : FieldKind::kZonedTimestamp;
}

FieldKind classify_field(std::string_view text, const FieldReadings& number,
                         const FieldReadings& date) {
  if (number.exist()) {
    if (looks_like_code(text)) return FieldKind::kText;
    const bool is_whole = fits_bigint(number.first) && fits_bigint(number.second);
    return is_whole ? FieldKind::kInteger : FieldKind::kDecimal;
  }
  if (date.exist()) return has_full_year(text) ? kind_of_date(date.any()) : FieldKind::kText;
  if (equals_ignoring_case(text, "true") || equals_ignoring_case(text, "false")) {
    return FieldKind::kBoolean;
  }
  // 3:45 may be a score or a duration, so a time needs its seconds.
  if (std::ranges::count(text, ':') == 2 && after_time_of_day(text) == "" &&
      is_valid_as(time_type(), text)) {
    return FieldKind::kTime;
  }
  if (text.size() == 36 && is_valid_as(uuid_type(), text)) return FieldKind::kUuid;
  return FieldKind::kText;
}

FieldKind wider_kind(FieldKind left, FieldKind right) {
  const auto [low, high] = std::minmax(left, right);
  if (low == high || low == FieldKind::kNone) return high;
  if (low == FieldKind::kInteger && high == FieldKind::kDecimal) return high;
  if (low == FieldKind::kDate && high == FieldKind::kTimestamp) return high;
  return FieldKind::kText;
}

}  // namespace

std::optional<Convention> ConventionClues::verdict() const {
  if (first_only.has_value() == second_only.has_value()) return std::nullopt;
  return first_only ? Convention::kFirst : Convention::kSecond;
}

void ColumnProfile::add(std::string_view text, std::uint64_t line) {
  const FieldReadings number = readings_of<respell_number>(text);
  const FieldReadings date = number.exist() ? FieldReadings() : readings_of<respell_date>(text);
  note_clue(number, text, line, number_clues);
  note_clue(date, text, line, date_clues);
  const FieldKind own_kind = classify_field(text, number, date);
  ++(own_kind == FieldKind::kText ? text_count : typed_count);
  kind = wider_kind(kind, own_kind);
  if (kind == FieldKind::kText && !first_misfit) first_misfit = {line, std::string(text)};
}

FieldKind kind_of_field(std::string_view text) {
  ColumnProfile profile;
  if (!text.empty()) profile.add(text, 0);
  return profile.kind;
}

}  // namespace sw
