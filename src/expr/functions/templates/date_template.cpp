#include "expr/functions/templates/date_template.h"

#include "expr/functions/templates/template_text.h"
#include "types/conversion.h"

namespace sw {
namespace {

struct DatePattern {
  std::string_view name;
  DateField field;
  std::size_t width;
};

// A pattern comes before any that is its prefix.
constexpr DatePattern kDatePatterns[] = {
    {"Y,YYY", DateField::kYearWithComma, 4},
    {"YYYY", DateField::kYear, 4},
    {"YYY", DateField::kYear, 3},
    {"YY", DateField::kYear, 2},
    {"Y", DateField::kYear, 1},
    {"IYYY", DateField::kIsoYear, 4},
    {"IYY", DateField::kIsoYear, 3},
    {"IY", DateField::kIsoYear, 2},
    {"IW", DateField::kIsoWeek, 2},
    {"IDDD", DateField::kIsoDayOfYear, 3},
    {"ID", DateField::kIsoDayOfWeek, 1},
    {"I", DateField::kIsoYear, 1},
    {"CC", DateField::kCentury, 2},
    {"BC", DateField::kEra, 2},
    {"AD", DateField::kEra, 2},
    {"B.C.", DateField::kEra, kDottedWidth},
    {"A.D.", DateField::kEra, kDottedWidth},
    {"Q", DateField::kQuarter, 1},
    {"MONTH", DateField::kMonthName, kFullNameWidth},
    {"MON", DateField::kMonthName, 3},
    {"MM", DateField::kMonth, 2},
    {"RM", DateField::kRomanMonth, 4},
    {"WW", DateField::kWeekOfYear, 2},
    {"W", DateField::kWeekOfMonth, 1},
    {"DAY", DateField::kDayName, kFullNameWidth},
    {"DY", DateField::kDayName, 3},
    {"DDD", DateField::kDayOfYear, 3},
    {"DD", DateField::kDay, 2},
    {"D", DateField::kDayOfWeek, 1},
    {"J", DateField::kJulianDay, 1},
    {"HH24", DateField::kHour24, 2},
    {"HH12", DateField::kHour12, 2},
    {"HH", DateField::kHour12, 2},
    {"AM", DateField::kMeridiem, 2},
    {"PM", DateField::kMeridiem, 2},
    {"A.M.", DateField::kMeridiem, kDottedWidth},
    {"P.M.", DateField::kMeridiem, kDottedWidth},
    {"MI", DateField::kMinute, 2},
    {"SSSSS", DateField::kSecondOfDay, 5},
    {"SSSS", DateField::kSecondOfDay, 4},
    {"SS", DateField::kSecond, 2},
    {"MS", DateField::kMillisecond, 3},
    {"US", DateField::kMicrosecond, 6},
    {"FF1", DateField::kFraction, 1},
    {"FF2", DateField::kFraction, 2},
    {"FF3", DateField::kFraction, 3},
    {"FF4", DateField::kFraction, 4},
    {"FF5", DateField::kFraction, 5},
    {"FF6", DateField::kFraction, 6},
    {"TZH", DateField::kZoneHour, 2},
    {"TZM", DateField::kZoneMinute, 2},
    {"TZ", DateField::kZoneName, 0},
    {"OF", DateField::kZoneOffset, 0},
    {"FX", DateField::kExactSpacing, 0},
};

// Patterns are all in capitals or all in small letters. Names may also be capitalized.
const DatePattern* pattern_at(std::string_view text) {
  for (const DatePattern& pattern : kDatePatterns) {
    const std::string_view start = text.substr(0, pattern.name.size());
    if (!equals_ignoring_case(start, pattern.name)) continue;
    const bool is_name =
        pattern.field == DateField::kMonthName || pattern.field == DateField::kDayName;
    const std::size_t from = is_name ? 1 : 0;
    if (start == pattern.name || start.substr(from) == to_lower(start.substr(from)))
      return &pattern;
  }
  return nullptr;
}

void take_literals(std::string_view& text, std::vector<TemplatePart>& parts) {
  const bool is_separator = is_date_separator(text[0]) && text[0] != '"';
  for (const std::string_view character : take_template_literal(text)) {
    parts.push_back(
        {.field = is_separator ? DateField::kSeparator : DateField::kLiteral, .text = character});
  }
}

}  // namespace

bool is_date_separator(char c) {
  return is_space(c) || (c > ' ' && c <= '~' && !is_letter(c) && !is_digit(c));
}

std::vector<TemplatePart> parse_date_template(std::string_view text) {
  std::vector<TemplatePart> parts;
  while (!text.empty()) {
    const bool is_compact = take_template_keyword(text, "FM");
    // TM asks for the locale's names, which are always the English ones, without padding.
    const bool is_translated = !is_compact && take_template_keyword(text, "TM");
    const DatePattern* pattern = pattern_at(text);
    if (pattern == nullptr) {
      if (!text.empty()) take_literals(text, parts);
      continue;
    }
    TemplatePart part{
        .field = pattern->field,
        .width = pattern->width,
        .text = text.substr(0, pattern->name.size()),
        .is_compact = is_compact || (is_translated && pattern->width == kFullNameWidth)};
    text.remove_prefix(part.text.size());
    const std::string_view suffix = text.substr(0, 2);
    if (take_template_keyword(text, "TH")) {
      part.ordinal = suffix;
    } else if (suffix == "SP") {
      // It would spell the number out, but PostgreSQL ignores it too.
      text.remove_prefix(suffix.size());
    }
    parts.push_back(part);
  }
  return parts;
}

void check_strict_date_template(std::string_view text) {
  bool is_quoted = false;
  const char* after_last = text.data();
  for (const TemplatePart& part : parse_date_template(text)) {
    // Quotes lie between the parts.
    is_quoted ^= std::count(after_last, part.text.data(), '"') % 2 != 0;
    after_last = part.text.data() + part.text.size();
    if (is_quoted || part.field > DateField::kSeparator) continue;
    if (part.text.find_first_not_of("-./,':; ") == std::string_view::npos) continue;
    throw SqlError(SqlState::kInvalidDatetimeFormat,
                   fmt::format("invalid datetime format separator: \"{}\"", part.text));
  }
}

}  // namespace sw
