#include <charconv>
#include <cmath>
#include <limits>

#include "types/conversion.h"
#include "types/key_parts.h"
#include "types/ordering.h"
#include "types/type_family.h"

namespace sw {
namespace {

template <typename T>
class FloatType final : public Type {
 public:
  FloatType(Oid oid, const char* name, const char* sql_name)
      : Type({.oid = oid,
              .name = name,
              .sql_name = sql_name,
              .category = TypeCategory::kNumeric,
              .is_preferred = sizeof(T) == 8,
              .form = sizeof(T) == 8 ? StoredForm::kInt64 : StoredForm::kFloat32,
              .length = sizeof(T)}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    std::string_view digits = trim_spaces(text);
    if (!digits.starts_with("+-")) take_char(digits, '+');
    T number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error == std::errc::result_out_of_range) {
      throw SqlError(SqlState::kNumericValueOutOfRange,
                     fmt::format("\"{}\" is out of range for type {}", text, display_name()));
    }
    if (error != std::errc() || end != digits.end()) throw invalid_input(display_name(), text);
    return Value::from_double(number);
  }

  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    const auto number = static_cast<T>(value.as_double());
    const std::int64_t extra_digits = context.settings ? context.settings->extra_float_digits : 1;
    if (std::isnan(number)) {
      out += "NaN";
    } else if (std::isinf(number)) {
      out += number < 0 ? "-Infinity" : "Infinity";
    } else if (extra_digits > 0) {
      append_shortest(number, out);
    } else {
      out += fmt::format("{:.{}g}", number, std::max<std::int64_t>(kDigits + extra_digits, 1));
    }
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena&) const override {
    return Value::from_double(parse_big_endian<T>(bytes));
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    append_big_endian(static_cast<T>(value.as_double()), out);
  }

  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override {
    return compare_floats(left.as_double(), right.as_double());
  }
  void append_key(Value value, std::string& out) const override {
    append_float_key(value.as_double(), out);
  }
  Value read_key(Bytes& key, Arena&) const override {
    return Value::from_double(read_float_key(key));
  }
  // -0 shares the key of 0.
  bool key_is_lossless() const override { return false; }
  Oid key_family() const override { return type_oid::kFloat8; }

 private:
  static constexpr int kDigits = std::numeric_limits<T>::digits10;
  static constexpr auto kSmallestFixed = static_cast<T>(1e-4);
  static constexpr auto kSmallestScientific = static_cast<T>(sizeof(T) == 8 ? 1e15 : 1e6);

  // The fewest digits that read back as the same number.
  static void append_shortest(T number, std::string& out) {
    const T size = std::abs(number);
    const bool is_fixed = size == 0 || (size >= kSmallestFixed && size < kSmallestScientific);
    const auto format = is_fixed ? std::chars_format::fixed : std::chars_format::scientific;
    char buffer[32];
    out.append(buffer, std::to_chars(buffer, buffer + sizeof buffer, number, format).ptr);
  }
};

}  // namespace

void add_float_types(TypeList& types) {
  types.add(std::make_unique<FloatType<float>>(type_oid::kFloat4, "float4", "real"), 1021);
  types.add(std::make_unique<FloatType<double>>(type_oid::kFloat8, "float8", "double precision"),
            1022);
}

}  // namespace sw
