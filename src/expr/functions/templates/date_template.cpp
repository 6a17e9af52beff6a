#include "expr/functions/templates/date_template.h"

#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

struct DatePattern {
  std::string_view name;
  DateField field;
  std::size_t width;
};

// A pattern comes before any that is its prefix. Those marked as literals are not supported.
constexpr DatePattern kDatePatterns[] = {
    {"Y,YYY", DateField::kLiteral, 0},
    {"YYYY", DateField::kYear, 4},
    {"YYY", DateField::kYear, 3},
    {"YY", DateField::kYear, 2},
    {"Y", DateField::kYear, 1},
    {"IYYY", DateField::kIsoYear, 4},
    {"IYY", DateField::kIsoYear, 3},
    {"IY", DateField::kIsoYear, 2},
    {"IW", DateField::kIsoWeek, 2},
    {"IDDD", DateField::kLiteral, 0},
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
    {"SSSSS", DateField::kSecondOfDay, 1},
    {"SSSS", DateField::kSecondOfDay, 1},
    {"SS", DateField::kSecond, 2},
    {"MS", DateField::kFraction, 3},
    {"US", DateField::kFraction, 6},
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
    {"FX", DateField::kLiteral, 0},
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

bool take_modifier(std::string_view& text, std::string_view modifier) {
  if (!text.starts_with(modifier) && !text.starts_with(to_lower(modifier))) return false;
  text.remove_prefix(modifier.size());
  return true;
}

}  // namespace

std::vector<TemplatePart> parse_date_template(std::string_view text) {
  std::vector<TemplatePart> parts;
  bool is_quoted = false;
  while (!text.empty()) {
    if (take_char(text, '"')) {
      is_quoted = !is_quoted;
      continue;
    }
    TemplatePart part;
    // TM asks for the locale's names, which are always the English ones, without padding.
    const bool is_translated = !is_quoted && take_modifier(text, "TM");
    part.is_compact = !is_quoted && take_modifier(text, "FM");
    if (const DatePattern* pattern = is_quoted ? nullptr : pattern_at(text)) {
      if (pattern->field == DateField::kLiteral)
        throw unsupported(fmt::format("template pattern \"{}\"", pattern->name));
      part.field = pattern->field;
      part.width = pattern->width;
      part.text = text.substr(0, pattern->name.size());
      part.is_compact |= is_translated && part.width == kFullNameWidth;
    } else {
      if (text.starts_with("\\\"") || (is_quoted && text.size() > 1)) take_char(text, '\\');
      part.text = utf8_prefix(text, 1);
    }
    text.remove_prefix(part.text.size());
    const std::string_view suffix = text.substr(0, 2);
    if (part.field != DateField::kLiteral && take_modifier(text, "TH")) part.ordinal = suffix;
    parts.push_back(std::move(part));
  }
  return parts;
}

}  // namespace sw
