#include "types/conversion.h"
#include "types/datetime/clock_text.h"
#include "types/datetime/datetime_text.h"

namespace sw {
namespace {

std::int64_t year_of_era(const CivilDate& date) {
  return date.year > 0 ? date.year : 1 - date.year;
}

void append_era(const CivilDate& date, std::string& out) {
  if (date.year <= 0) out += " BC";
}

void append_iso_date(const CivilDate& date, std::string& out) {
  append_integer(year_of_era(date), out, 4);
  out.push_back('-');
  append_integer(date.month, out, 2);
  out.push_back('-');
  append_integer(date.day, out, 2);
}

void append_numeric_date(const CivilDate& date, const FormatSettings& settings, std::string& out) {
  using enum DateStyle;
  const DateStyle style = settings.date_style;
  if (style == kIso) return append_iso_date(date, out);
  const bool is_day_first = style == kGerman || settings.date_order == DateOrder::kDayFirst;
  char joint = '-';
  if (style != kPostgres) joint = style == kSql ? '/' : '.';
  out += fmt::format("{1:02}{0}{2:02}{0}{3:04}", joint, is_day_first ? date.day : date.month,
                     is_day_first ? date.month : date.day, year_of_era(date));
}

// "Wed Jan 31", or "Wed 31 Jan".
void append_named_date(const CivilDate& date, DateOrder order, std::string& out) {
  const std::string_view weekday = kWeekdayNames[day_of_week(date.to_date())].substr(0, 3);
  const std::string_view month = kMonthNames[date.month - 1].substr(0, 3);
  out += order == DateOrder::kDayFirst ? fmt::format("{} {:02} {}", weekday, date.day, month)
                                       : fmt::format("{} {} {:02}", weekday, month, date.day);
}

}  // namespace

void append_date_text(std::int64_t date, const FormatSettings& settings, std::string& out) {
  const CivilDate civil = CivilDate::from_date(date);
  append_numeric_date(civil, settings, out);
  append_era(civil, out);
}

void append_timestamp_text(std::int64_t timestamp, const TimeZone* zone,
                           const FormatSettings& settings, std::string& out) {
  const std::int64_t offset_s = zone == nullptr ? 0 : zone->offset_at(timestamp);
  const std::int64_t local = timestamp + offset_s * kUsPerSecond;
  const CivilDate date = CivilDate::from_date(timestamp_to_date(local));
  const bool uses_names = settings.date_style == DateStyle::kPostgres;
  if (uses_names) {
    append_named_date(date, settings.date_order, out);
  } else {
    append_numeric_date(date, settings, out);
  }
  out.push_back(' ');
  append_clock(time_of_day(local), out);
  if (uses_names) out += fmt::format(" {:04}", year_of_era(date));
  if (zone != nullptr && settings.date_style == DateStyle::kIso) {
    append_zone_offset(offset_s, out);
  } else if (zone != nullptr) {
    out.append(" ").append(zone->abbreviation_at(timestamp));
  }
  append_era(date, out);
}

void append_xsd_time(std::int64_t time_us, std::optional<std::int64_t> offset_s, std::string& out) {
  append_clock(time_us, out);
  if (!offset_s) return;
  append_zone_offset(*offset_s, out);
  if (*offset_s % 3600 == 0) out += ":00";
}

void append_xsd_timestamp(std::int64_t local, std::optional<std::int64_t> offset_s,
                          std::string& out) {
  const CivilDate date = CivilDate::from_date(timestamp_to_date(local));
  append_iso_date(date, out);
  out.push_back('T');
  append_xsd_time(time_of_day(local), offset_s, out);
  append_era(date, out);
}

}  // namespace sw
