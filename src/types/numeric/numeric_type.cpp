#include <charconv>

#include "types/conversion.h"
#include "types/key_parts.h"
#include "types/numeric/arithmetic.h"
#include "types/type_family.h"

namespace sw {
namespace {

using numeric::Digits;

// PostgreSQL's encoding of numeric(precision, scale). The scale is eleven bits, with a sign.
struct NumericModifier {
  static constexpr std::int32_t kBias = 4;
  static constexpr int kLimit = 1000;

  static NumericModifier decode(std::int32_t modifier) {
    const std::int32_t bits = modifier - kBias;
    return {bits >> 16, ((bits & 0x7FF) ^ 0x400) - 0x400};
  }
  std::int32_t encode() const { return ((precision << 16) | (scale & 0x7FF)) + kBias; }

  int precision;
  int scale;
};

// The binary form counts in groups of four digits, and has these for its sign.
enum class WireSign : std::uint16_t {
  kPlus = 0,
  kMinus = 0x4000,
  kNan = 0xC000,
  kInfinity = 0xD000,
  kMinusInfinity = 0xF000,
};

class NumericType final : public Type {
 public:
  NumericType()
      : Type({.oid = type_oid::kNumeric, .name = "numeric", .category = TypeCategory::kNumeric}) {}

  std::string display_name(std::int32_t modifier) const override {
    if (modifier < NumericModifier::kBias) return "numeric";
    const auto [precision, scale] = NumericModifier::decode(modifier);
    return fmt::format("numeric({},{})", precision, scale);
  }

  std::int32_t parse_modifier(std::span<const std::int32_t> arguments) const override {
    const auto invalid = [](const std::string& message) {
      return SqlError(SqlState::kInvalidParameterValue, message);
    };
    if (arguments.empty() || arguments.size() > 2) throw invalid("invalid NUMERIC type modifier");
    const int precision = arguments[0];
    const int scale = arguments.size() == 2 ? arguments[1] : 0;
    if (precision < 1 || precision > NumericModifier::kLimit) {
      throw invalid(fmt::format("NUMERIC precision {} must be between 1 and 1000", precision));
    }
    if (scale < -NumericModifier::kLimit || scale > NumericModifier::kLimit) {
      throw invalid(fmt::format("NUMERIC scale {} must be between -1000 and 1000", scale));
    }
    return NumericModifier{precision, scale}.encode();
  }

  Value apply_modifier(Value value, std::int32_t modifier, bool, Arena& arena) const override {
    if (modifier < NumericModifier::kBias || numeric::is_nan(value)) return value;
    const auto [precision, scale] = NumericModifier::decode(modifier);
    const Value rounded = numeric::round(value, scale, arena);
    const int whole_digits = precision - scale;
    if (is_below_power_of_ten(rounded, whole_digits)) return rounded;

    std::string rule = "cannot hold an infinite value";
    if (numeric::is_finite(value)) {
      rule = "must round to an absolute value less than ";
      rule += whole_digits == 0 ? "1" : fmt::format("10^{}", whole_digits);
    }
    throw SqlError(SqlState::kNumericValueOutOfRange, "numeric field overflow")
        .detail(fmt::format("A field with precision {}, scale {} {}.", precision, scale, rule));
  }

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    std::string_view rest = trim_spaces(text);
    if (equals_ignoring_case(rest, "nan")) return numeric::nan();
    Digits number{.negative = take_minus(rest)};
    if (equals_ignoring_case(rest, "inf") || equals_ignoring_case(rest, "infinity")) {
      return numeric::infinity(number.negative ? -1 : 1);
    }
    number.digits = take_while(rest, is_digit);
    if (take_char(rest, '.')) {
      const std::string_view fraction = take_while(rest, is_digit);
      number.digits += fraction;
      number.scale = static_cast<int>(fraction.size());
    }
    if (take_char(rest, 'e') || take_char(rest, 'E')) {
      const int direction = take_minus(rest) ? -1 : 1;
      const std::string_view digits = take_while(rest, is_digit);
      if (digits.empty()) throw invalid_input("numeric", text);
      int exponent = INT32_MAX;
      std::from_chars(digits.begin(), digits.end(), exponent);
      if (exponent >= INT32_MAX / 2) throw numeric::overflow();
      number.scale -= direction * exponent;
    }
    if (number.digits.empty() || !rest.empty()) throw invalid_input("numeric", text);
    return numeric::from_digits(std::move(number), arena);
  }

  void append_text(Value value, const FormatContext&, std::string& out) const override {
    if (numeric::sign(value) < 0) out.push_back('-');
    if (!numeric::is_finite(value)) {
      out += numeric::is_nan(value) ? "NaN" : "Infinity";
      return;
    }
    const Digits number = numeric::to_digits(value);
    for (int place = std::max(number.exponent() - 1, 0); place >= -number.scale; --place) {
      if (place == -1) out.push_back('.');
      out.push_back(static_cast<char>('0' + number.digit_at(place)));
    }
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    const int group_count = in.read<std::uint16_t>();
    const int weight = in.read<std::int16_t>();
    const auto sign = in.read<WireSign>();
    const int scale = in.read<std::uint16_t>();
    Digits number{.negative = sign == WireSign::kMinus, .scale = (group_count - 1 - weight) * 4};
    for (int i = 0; i < group_count; ++i) {
      const int group = in.read<std::uint16_t>();
      if (group > 9999) throw invalid_binary();
      append_integer(group, number.digits, 4);
    }
    in.finish();

    if (sign == WireSign::kNan) return numeric::nan();
    if (sign == WireSign::kInfinity) return numeric::infinity(1);
    if (sign == WireSign::kMinusInfinity) return numeric::infinity(-1);
    if ((sign != WireSign::kPlus && !number.negative) || scale > numeric::kMaxScale) {
      throw invalid_binary();
    }
    number.digits.resize(std::max(number.exponent() + scale, 0), '0');
    number.scale = scale;
    return numeric::from_digits(std::move(number), arena);
  }

  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const Digits number = numeric::is_finite(value) ? numeric::to_digits(value) : Digits();
    const auto size = static_cast<int>(number.significant().size());
    const int first = size == 0 ? 0 : floor_divide(number.exponent() - 1, 4);
    const int last = size == 0 ? 1 : floor_divide(number.exponent() - size, 4);
    append_big_endian(static_cast<std::uint16_t>(first - last + 1), out);
    append_big_endian(static_cast<std::int16_t>(first), out);
    append_big_endian(wire_sign(value), out);
    append_big_endian(static_cast<std::uint16_t>(number.scale), out);
    for (int position = first; position >= last; --position) {
      int group = 0;
      for (int i = 3; i >= 0; --i) group = group * 10 + number.digit_at(position * 4 + i);
      append_big_endian(static_cast<std::uint16_t>(group), out);
    }
  }

  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override { return numeric::compare(left, right); }

  // The class, the exponent, then pairs of digits. Each pair is doubled, and all but the last have
  // one added. A negative number inverts all but the class.
  void append_key(Value value, std::string& out) const override {
    const numeric::Class kind = numeric::classify(value);
    out.push_back(static_cast<char>(kind));
    if (!has_digits(kind)) return;
    const Digits number = numeric::to_digits(value);
    const std::size_t start = out.size();
    append_integer_key(number.exponent(), out);
    const int last_place = number.exponent() - static_cast<int>(number.significant().size());
    for (int place = number.exponent() - 1; place >= last_place; place -= 2) {
      const int pair = number.digit_at(place) * 10 + number.digit_at(place - 1);
      out.push_back(static_cast<char>(pair * 2 + (place - 2 >= last_place ? 1 : 0)));
    }
    if (number.negative) invert_key(out, start);
  }

  Value read_key(Bytes& key, Arena& arena) const override {
    const auto kind = static_cast<numeric::Class>(take_key_byte(key));
    if (kind == numeric::Class::kZero) return numeric::from_integer(0, arena);
    if (kind > numeric::Class::kNan) throw corrupted("invalid numeric key");
    if (!has_digits(kind)) return numeric::make_special(kind);
    Digits number{.negative = kind == numeric::Class::kNegative};
    const std::int64_t exponent = read_integer_key(key, number.negative);
    for (int byte = 1; byte % 2 == 1;) {
      byte = take_key_byte(key) ^ (number.negative ? 0xFF : 0);
      append_integer(byte / 2, number.digits, 2);
    }
    number.digits.resize(number.significant().size());
    number.scale = static_cast<int>(std::ssize(number.digits) - exponent);
    return numeric::from_digits(std::move(number), arena);
  }
  bool key_is_lossless() const override { return false; }

 private:
  static bool has_digits(numeric::Class kind) {
    return kind == numeric::Class::kNegative || kind == numeric::Class::kPositive;
  }

  static bool is_below_power_of_ten(Value value, int exponent) {
    if (const std::optional<numeric::Small> small = numeric::to_small(value)) {
      const int digits = std::clamp(exponent + small->scale, 0, numeric::kMaxSmallDigits);
      const Int128 limit = numeric::power_of_ten(digits);
      return small->units < limit && small->units > -limit;
    }
    return numeric::is_finite(value) && numeric::to_digits(value).exponent() <= exponent;
  }

  static WireSign wire_sign(Value value) {
    const bool negative = numeric::sign(value) < 0;
    if (numeric::is_finite(value)) return negative ? WireSign::kMinus : WireSign::kPlus;
    if (numeric::is_nan(value)) return WireSign::kNan;
    return negative ? WireSign::kMinusInfinity : WireSign::kInfinity;
  }
};

}  // namespace

void add_numeric_type(TypeList& types) { types.add(std::make_unique<NumericType>(), 1231); }

}  // namespace sw
