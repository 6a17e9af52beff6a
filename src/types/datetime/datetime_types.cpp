// date, time, timestamp and timestamptz.
#include "types/conversion.h"
#include "types/datetime/calendar.h"
#include "types/datetime/clock_text.h"
#include "types/datetime/datetime_parser.h"
#include "types/datetime/datetime_text.h"
#include "types/type_family.h"

namespace sw {
namespace {

TypeInfo datetime_info(Oid oid, const char* name, StoredForm form) {
  return {.oid = oid,
          .name = name,
          .category = TypeCategory::kDateTime,
          .is_preferred = oid == type_oid::kTimestamptz,
          .form = form,
          .length = static_cast<std::int16_t>(form == StoredForm::kInt32 ? 4 : 8),
          .text_depends_on_session = true};
}

class DateType final : public InlineIntegerType {
 public:
  DateType() : InlineIntegerType(datetime_info(type_oid::kDate, "date", StoredForm::kInt32)) {}

  Value parse_text(std::string_view text, const FormatContext& context, Arena&) const override {
    const ParsedDateTime parsed = parse_datetime(text, "date", context);
    if (parsed.infinity != 0) return Value::from_int(parsed.infinity < 0 ? INT32_MIN : INT32_MAX);
    return Value::from_int(checked_date(parsed.date));
  }
  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    if (is_finite_date(value.as_int())) {
      append_date_text(value.as_int(), context.settings_or_defaults(), out);
    } else {
      out += value.as_int() < 0 ? "-infinity" : "infinity";
    }
  }
  Value parse_binary(Bytes bytes, const FormatContext&, Arena&) const override {
    const auto date = parse_big_endian<std::int32_t>(bytes);
    return Value::from_int(is_finite_date(date) ? checked_date(date) : date);
  }
};

// The modifier is the number of digits kept of a second.
class FractionalSecondsType : public InlineIntegerType {
 public:
  FractionalSecondsType(Oid oid, const char* name)
      : InlineIntegerType(datetime_info(oid, name, StoredForm::kInt64)) {}

  std::string display_name(std::int32_t modifier) const override {
    return fmt::format("{}{} {} time zone", oid() == type_oid::kTime ? "time" : "timestamp",
                       modifier < 0 ? "" : fmt::format("({})", modifier),
                       has_zone() ? "with" : "without");
  }
  std::int32_t parse_modifier(std::span<const std::int32_t> arguments) const override {
    if (arguments.size() != 1) {
      throw SqlError(SqlState::kInvalidParameterValue, "invalid type modifier");
    }
    return checked_precision(arguments[0]);
  }
  Value apply_modifier(Value value, std::int32_t modifier, bool, Arena&) const override {
    if (modifier < 0 || !is_finite_timestamp(value.as_int())) return value;
    return Value::from_int(checked_timestamp(round_microseconds(value.as_int(), modifier)));
  }

 protected:
  bool has_zone() const { return oid() == type_oid::kTimestamptz; }
};

class TimeType final : public FractionalSecondsType {
 public:
  TimeType() : FractionalSecondsType(type_oid::kTime, "time") {}

  Value parse_text(std::string_view text, const FormatContext& context, Arena&) const override {
    return Value::from_int(parse_time_of_day(text, context));
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    append_clock(value.as_int(), out);
  }
  Value parse_binary(Bytes bytes, const FormatContext&, Arena&) const override {
    const auto time_us = parse_big_endian<std::int64_t>(bytes);
    if (time_us < 0 || time_us > kUsPerDay) {
      throw SqlError(SqlState::kDatetimeFieldOverflow, "time out of range");
    }
    return Value::from_int(time_us);
  }
};

class TimestampType final : public FractionalSecondsType {
 public:
  using FractionalSecondsType::FractionalSecondsType;

  Value parse_text(std::string_view text, const FormatContext& context, Arena&) const override {
    const std::string_view type_name = has_zone() ? "timestamp with time zone" : "timestamp";
    const ParsedDateTime parsed = parse_datetime(text, type_name, context);
    if (parsed.infinity != 0) return Value::from_int(parsed.infinity < 0 ? INT64_MIN : INT64_MAX);
    const std::int64_t local = local_timestamp(parsed.date, parsed.time_us);
    if (!has_zone()) return Value::from_int(checked_timestamp(local));
    if (parsed.zone) return Value::from_int(parsed.zone->to_utc(local));
    return Value::from_int(TimeZone::of_session(context).to_utc(local));
  }

  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    const std::int64_t timestamp = value.as_int();
    if (!is_finite_timestamp(timestamp)) {
      out += timestamp < 0 ? "-infinity" : "infinity";
      return;
    }
    const TimeZone zone = has_zone() ? TimeZone::of_session(context) : TimeZone();
    append_timestamp_text(timestamp, has_zone() ? &zone : nullptr, context.settings_or_defaults(),
                          out);
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena&) const override {
    const auto timestamp = parse_big_endian<std::int64_t>(bytes);
    return Value::from_int(is_finite_timestamp(timestamp) ? checked_timestamp(timestamp)
                                                          : timestamp);
  }
};

}  // namespace

void add_datetime_types(TypeList& types) {
  types.add(std::make_unique<DateType>(), 1182);
  types.add(std::make_unique<TimeType>(), 1183);
  types.add(std::make_unique<TimestampType>(type_oid::kTimestamp, "timestamp"), 1115);
  types.add(std::make_unique<TimestampType>(type_oid::kTimestamptz, "timestamptz"), 1185);
}

}  // namespace sw
