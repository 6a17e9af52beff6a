#include "types/conversion.h"
#include "types/datetime/clock_text.h"
#include "types/datetime/datetime_text.h"
#include "types/datetime/interval.h"
#include "types/key_parts.h"
#include "types/ordering.h"
#include "types/type_family.h"

namespace sw {
namespace {

// An interval's modifier is a set of fields, above a 16-bit precision. These are the fields' bits
// in PostgreSQL's grammar, longest unit first.
struct IntervalField {
  std::int32_t bit;
  TimeUnit unit;
  std::string_view name;
};

constexpr IntervalField kIntervalFields[] = {
    {1 << 2, TimeUnit::kYear, "year"},      {1 << 1, TimeUnit::kMonth, "month"},
    {1 << 3, TimeUnit::kDay, "day"},        {1 << 10, TimeUnit::kHour, "hour"},
    {1 << 11, TimeUnit::kMinute, "minute"}, {1 << 12, TimeUnit::kSecond, "second"},
};
constexpr std::int32_t kAllIntervalFields = 0x7FFF;
constexpr std::int32_t kFullIntervalPrecision = 0xFFFF;

struct IntervalModifier {
  explicit IntervalModifier(std::int32_t modifier) {
    if (modifier < 0) return;
    if ((modifier & 0xFFFF) != kFullIntervalPrecision) precision = modifier & 0xFFFF;
    const std::int32_t fields = modifier >> 16;
    for (const IntervalField& field : kIntervalFields) {
      if (fields == kAllIntervalFields || (fields & field.bit) == 0) continue;
      if (longest == nullptr) longest = &field;
      shortest = &field;
    }
  }

  TimeUnit last_unit() const { return shortest != nullptr ? shortest->unit : TimeUnit::kSecond; }
  bool is_minute_to_second() const {
    return longest != shortest && longest->unit == TimeUnit::kMinute;
  }

  const IntervalField* longest = nullptr;
  const IntervalField* shortest = nullptr;
  std::optional<int> precision;
};

class IntervalType final : public Type {
 public:
  IntervalType()
      : Type({.oid = type_oid::kInterval,
              .name = "interval",
              .category = TypeCategory::kTimespan,
              .is_preferred = true,
              .length = sizeof(Interval)}) {}

  std::string display_name(std::int32_t modifier) const override {
    const IntervalModifier limits(modifier);
    std::string text = "interval";
    if (limits.longest != nullptr) text += fmt::format(" {}", limits.longest->name);
    if (limits.shortest != limits.longest) text += fmt::format(" to {}", limits.shortest->name);
    if (limits.precision) text += fmt::format("({})", *limits.precision);
    return text;
  }

  std::int32_t parse_modifier(std::span<const std::int32_t> arguments) const override {
    if (arguments.empty() || arguments.size() > 2 || (arguments[0] & ~kAllIntervalFields) != 0) {
      throw SqlError(SqlState::kInvalidParameterValue, "invalid INTERVAL type modifier");
    }
    if (arguments.size() == 2) return (arguments[0] << 16) | checked_precision(arguments[1]);
    return arguments[0] == kAllIntervalFields ? -1 : (arguments[0] << 16) | kFullIntervalPrecision;
  }

  Value apply_modifier(Value value, std::int32_t modifier, bool, Arena& arena) const override {
    const IntervalModifier limits(modifier);
    Interval interval = Interval::from_value(value);
    if (limits.last_unit() != TimeUnit::kSecond) interval = interval.truncate(limits.last_unit());
    const Int128 time_us = round_microseconds(interval.time_us, limits.precision.value_or(6));
    return Interval::checked(interval.months, interval.days, time_us).to_value(arena);
  }

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    return parse_interval(text, TimeUnit::kSecond, false, style_of(context)).to_value(arena);
  }
  Value parse_modified_text(std::string_view text, std::int32_t modifier,
                            const FormatContext& context, Arena& arena) const override {
    const IntervalModifier limits(modifier);
    const Interval interval =
        parse_interval(text, limits.last_unit(), limits.is_minute_to_second(), style_of(context));
    return apply_modifier(interval.to_value(arena), modifier, false, arena);
  }

  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    append_interval_text(Interval::from_value(value), style_of(context), out);
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    const Interval interval{in.read<std::int64_t>(), in.read<std::int32_t>(),
                            in.read<std::int32_t>()};
    in.finish();
    return interval.to_value(arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const Interval interval = Interval::from_value(value);
    append_big_endian(interval.time_us, out);
    append_big_endian(interval.days, out);
    append_big_endian(interval.months, out);
  }

  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override {
    return three_way(Interval::from_value(left).span_us(), Interval::from_value(right).span_us());
  }
  void append_key(Value value, std::string& out) const override {
    const Int128 span_us = Interval::from_value(value).span_us();
    append_integer_key(static_cast<std::int64_t>(floor_divide(span_us, kUsPerDay)), out);
    append_integer_key(static_cast<std::int64_t>(floor_modulo(span_us, kUsPerDay)), out);
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    const std::int64_t total_days = read_integer_key(key);
    // Each unit takes as much as it can hold, and leaves the rest to the next.
    const Int128 months = std::clamp<Int128>(total_days / kDaysPerMonth, INT32_MIN, INT32_MAX);
    const Int128 rest = total_days - months * kDaysPerMonth;
    const Int128 days = std::clamp<Int128>(rest, INT32_MIN, INT32_MAX);
    const Int128 time_us = (rest - days) * kUsPerDay + read_integer_key(key);
    return Interval::checked(months, days, time_us).to_value(arena);
  }
  bool key_is_lossless() const override { return false; }

 private:
  static IntervalStyle style_of(const FormatContext& context) {
    return context.settings_or_defaults().interval_style;
  }
};

}  // namespace

void add_interval_type(TypeList& types) { types.add(std::make_unique<IntervalType>(), 1187); }

}  // namespace sw
