#include "expr/functions/json/path_datetime.h"

#include "base/clock.h"
#include "expr/functions/templates/date_template.h"
#include "expr/functions/templates/scanned_date.h"
#include "types/builtin_types.h"
#include "types/conversion.h"
#include "types/datetime/datetime_text.h"
#include "types/ordering.h"

namespace sw {
namespace {

// The one template of ISO 8601 that the text could fit.
std::string iso_template_for(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return "YYYY-MM-DD";
  const std::string_view before = text.substr(0, colon);
  std::string pattern;
  if (before.find('-') != std::string_view::npos) {
    pattern = before.find('T') != std::string_view::npos ? "YYYY-MM-DD\"T\"" : "YYYY-MM-DD ";
  }
  pattern += text.find('.') != std::string_view::npos ? "HH24:MI:SS.US" : "HH24:MI:SS";
  if (std::ranges::count(text, ':') > 2) return pattern + "TZH:TZM";
  const std::string_view seconds = trim_spaces(text.substr(text.rfind(':') + 1));
  return seconds.find_first_of("+- ", 1) != std::string_view::npos ? pattern + "TZH" : pattern;
}

Int128 local_microseconds(const PathDatetime& datetime) {
  return Int128{datetime.date.value_or(0)} * kUsPerDay + datetime.time_us.value_or(0);
}

std::int64_t offset_in_session(const PathDatetime& datetime, const FormatContext& context) {
  const TimeZone zone = TimeZone::of_session(context);
  Int128 local = local_microseconds(datetime);
  if (!datetime.date) {
    const std::int64_t* start_us = context.transaction_start_us;
    const std::int64_t now = timestamp_from_unix_us(start_us ? *start_us : wall_clock_us());
    local += Int128{timestamp_to_date(zone.to_local(now))} * kUsPerDay;
  }
  // A date may lie past every timestamp, and then no offset changes the order.
  return local > INT64_MAX - kUsPerDay * 7
             ? 0
             : zone.offset_for_local(static_cast<std::int64_t>(local));
}

}  // namespace

PathDatetime PathDatetime::parse(std::string_view text, std::string_view pattern) {
  const ScannedDate scanned = scan_date_strictly(text, pattern);
  const ScannedDate::Moment moment = scanned.resolve(text);
  PathDatetime result;
  for (const TemplatePart& part : parse_date_template(pattern)) {
    if (part.field >= DateField::kZoneName) {
      result.offset_s = moment.zone->offset_at(0);
    } else if (part.field >= DateField::kHour24) {
      result.time_us =
          static_cast<std::int64_t>(round_microseconds(moment.time_us, scanned.precision));
    } else if (part.field >= DateField::kYear) {
      result.date = checked_date(moment.date);
    }
  }
  if (!result.time_us && (result.offset_s || !result.date)) {
    throw SqlError(SqlState::kInvalidDatetimeFormat,
                   result.date ? "datetime format is zoned but not timed"
                               : "datetime format is not dated and not timed");
  }
  if (result.date && result.time_us) {
    checked_timestamp(local_microseconds(result) - result.offset_s.value_or(0) * kUsPerSecond);
  }
  return result;
}

std::optional<PathDatetime> PathDatetime::parse_iso(std::string_view text) {
  try {
    return parse(text, iso_template_for(text));
  } catch (const SqlError&) {
    return std::nullopt;
  }
}

std::string_view PathDatetime::type_name() const {
  if (!time_us) return "date";
  if (!date) return offset_s ? "time with time zone" : "time without time zone";
  return offset_s ? "timestamp with time zone" : "timestamp without time zone";
}

std::string PathDatetime::text() const {
  if (!time_us) return to_text(*date_type(), Value::from_int(*date));
  std::string out;
  if (date) {
    append_xsd_timestamp(static_cast<std::int64_t>(local_microseconds(*this)), offset_s, out);
  } else {
    append_xsd_time(*time_us, offset_s, out);
  }
  return out;
}

std::optional<int> compare_path_datetimes(const PathDatetime& left, const PathDatetime& right,
                                          const FormatContext* zone_context) {
  if (left.date.has_value() != right.date.has_value()) return std::nullopt;
  const PathDatetime& zoned = left.offset_s ? left : right;
  const auto offset_of = [&](const PathDatetime& side) {
    if (side.offset_s || !zoned.offset_s) return side.offset_s.value_or(0);
    if (zone_context != nullptr) return offset_in_session(side, *zone_context);
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("cannot convert value from {} to {} without time zone usage",
                               side.type_name(), zoned.type_name()))
        .hint("Use the function whose name ends in _tz.");
  };
  const std::int64_t left_s = offset_of(left);
  const std::int64_t right_s = offset_of(right);
  const int order = three_way(local_microseconds(left) - left_s * kUsPerSecond,
                              local_microseconds(right) - right_s * kUsPerSecond);
  // Times of one instant order as those of timetz do.
  return order != 0 || left.date ? order : three_way(right_s, left_s);
}

}  // namespace sw
