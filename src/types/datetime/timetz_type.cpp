#include <cstdlib>

#include "types/conversion.h"
#include "types/datetime/clock_text.h"
#include "types/datetime/datetime_parser.h"
#include "types/type_family.h"

namespace sw {
namespace {

// The modifier is the number of digits kept of a second.
class TimetzType final : public InlineIntegerType {
 public:
  TimetzType()
      : InlineIntegerType({.oid = type_oid::kTimetz,
                           .name = "timetz",
                           .category = TypeCategory::kDateTime,
                           .form = StoredForm::kInt64,
                           .length = 12,
                           .text_depends_on_session = true}) {}

  std::string display_name(std::int32_t modifier) const override {
    return modifier < 0 ? "time with time zone" : fmt::format("time({}) with time zone", modifier);
  }
  std::int32_t parse_modifier(std::span<const std::int32_t> arguments) const override {
    return time_type()->parse_modifier(arguments);
  }
  Value apply_modifier(Value value, std::int32_t modifier, bool is_explicit,
                       Arena& arena) const override {
    ZonedTime time = ZonedTime::from_value(value);
    const Value clock = Value::from_int(time.time_us);
    time.time_us = time_type()->apply_modifier(clock, modifier, is_explicit, arena).as_int();
    return time.to_value();
  }

  Value parse_text(std::string_view text, const FormatContext& context, Arena&) const override {
    return parse_zoned_time(text, context).to_value();
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    const ZonedTime time = ZonedTime::from_value(value);
    append_clock(time.time_us, out);
    append_zone_offset(time.offset_s, out);
  }

  // The offset counts westward here.
  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    BinaryInput in(bytes);
    const Value clock = time_type()->parse_binary(in.bytes(8), context, arena);
    const std::int64_t west_s = in.read<std::int32_t>();
    in.finish();
    if (std::abs(west_s) >= 16 * 3600) {
      throw SqlError(SqlState::kInvalidTimeZoneDisplacement, "time zone displacement out of range");
    }
    return ZonedTime{clock.as_int(), -west_s}.to_value();
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const ZonedTime time = ZonedTime::from_value(value);
    append_big_endian(time.time_us, out);
    append_big_endian(static_cast<std::int32_t>(-time.offset_s), out);
  }
};

}  // namespace

void add_timetz_type(TypeList& types) { types.add(std::make_unique<TimetzType>(), 1270); }

}  // namespace sw
