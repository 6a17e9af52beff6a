// Integer arithmetic. T is the result's type, which is that of the wider operand.
#include "types/scalar/integer.h"

#include <numeric>

#include "expr/function_family.h"
#include "types/conversion.h"

namespace sw {
namespace {

template <typename T>
struct IntegerMath {
  static Value add(const Call& call) {
    T sum = 0;
    if (__builtin_add_overflow(call.integer(0), call.integer(1), &sum)) overflow();
    return Value::from_int(sum);
  }
  static Value subtract(const Call& call) {
    T difference = 0;
    if (__builtin_sub_overflow(call.integer(0), call.integer(1), &difference)) overflow();
    return Value::from_int(difference);
  }
  static Value multiply(const Call& call) {
    T product = 0;
    if (__builtin_mul_overflow(call.integer(0), call.integer(1), &product)) overflow();
    return Value::from_int(product);
  }
  static Value negate(const Call& call) { return checked(-Int128{call.integer(0)}); }
  static Value absolute(const Call& call) { return call.integer(0) < 0 ? negate(call) : call[0]; }

  // The processor traps on dividing the smallest number by -1.
  static Value divide(const Call& call) {
    if (call.integer(1) == 0) throw division_by_zero();
    if (call.integer(1) == -1) return negate(call);
    return Value::from_int(operand(call, 0) / operand(call, 1));
  }
  static Value modulo(const Call& call) {
    if (call.integer(1) == 0) throw division_by_zero();
    return Value::from_int(call.integer(1) == -1 ? 0 : operand(call, 0) % operand(call, 1));
  }

  static Value shift_left(const Call& call) {
    return Value::from_int(static_cast<T>(call.integer(0) << shift_count(call)));
  }
  static Value shift_right(const Call& call) {
    return Value::from_int(call.integer(0) >> shift_count(call));
  }

  static Value gcd(const Call& call) {
    return checked(std::gcd(magnitude(call, 0), magnitude(call, 1)));
  }
  static Value lcm(const Call& call) {
    if (call.integer(0) == 0 || call.integer(1) == 0) return Value::from_int(0);
    const std::uint64_t a = magnitude(call, 0);
    const std::uint64_t b = magnitude(call, 1);
    return checked(Int128{a / std::gcd(a, b)} * b);
  }

 private:
  [[noreturn]] static void overflow() { throw_integer_out_of_range(sizeof(T)); }
  static Value checked(Int128 number) { return Value::from_int(narrow_integer<T>(number)); }
  static T operand(const Call& call, std::size_t index) {
    return static_cast<T>(call.integer(index));
  }
  static std::int64_t shift_count(const Call& call) {
    return call.integer(1) & (sizeof(T) == 8 ? 63 : 31);
  }
  static std::uint64_t magnitude(const Call& call, std::size_t index) {
    const auto bits = static_cast<std::uint64_t>(call.integer(index));
    return call.integer(index) < 0 ? 0 - bits : bits;
  }
};

template <typename T>
void add_integer_type(FunctionRegistry& registry, std::string_view type,
                      std::initializer_list<std::string_view> narrower_types) {
  using Math = IntegerMath<T>;
  const auto add_arithmetic = [&](std::string_view left, std::string_view right) {
    const std::string operands = fmt::format("({}, {}) -> {}", left, right, type);
    registry.add("+" + operands, Math::add);
    registry.add("-" + operands, Math::subtract);
    registry.add("*" + operands, Math::multiply);
    registry.add("/" + operands, Math::divide);
  };
  add_arithmetic(type, type);
  for (const std::string_view narrower : narrower_types) {
    add_arithmetic(type, narrower);
    add_arithmetic(narrower, type);
  }

  const std::string unary = fmt::format("({0}) -> {0}", type);
  registry.add("+" + unary, [](const Call& call) { return call[0]; });
  registry.add("-" + unary, Math::negate);
  registry.add("@" + unary, Math::absolute);
  registry.add("abs" + unary, Math::absolute);
  registry.add("~" + unary, [](const Call& call) { return Value::from_int(~call.integer(0)); });

  const std::string binary = fmt::format("({0}, {0}) -> {0}", type);
  registry.add("%" + binary, Math::modulo);
  registry.add("mod" + binary, Math::modulo);
  registry.add("&" + binary,
               [](const Call& call) { return Value::from_int(call.integer(0) & call.integer(1)); });
  registry.add("|" + binary,
               [](const Call& call) { return Value::from_int(call.integer(0) | call.integer(1)); });
  registry.add("#" + binary,
               [](const Call& call) { return Value::from_int(call.integer(0) ^ call.integer(1)); });
  registry.add(fmt::format("<<({0}, int4) -> {0}", type), Math::shift_left);
  registry.add(fmt::format(">>({0}, int4) -> {0}", type), Math::shift_right);
  if (sizeof(T) == 2) return;

  registry.add("gcd" + binary, Math::gcd);
  registry.add("lcm" + binary, Math::lcm);
  registry.add(fmt::format("to_hex({}) -> text", type), [](const Call& call) {
    return call.copy(fmt::format("{:x}", static_cast<std::make_unsigned_t<T>>(call.integer(0))));
  });
}

}  // namespace

void add_integer_functions(FunctionRegistry& registry) {
  add_integer_type<std::int16_t>(registry, "int2", {});
  add_integer_type<std::int32_t>(registry, "int4", {"int2"});
  add_integer_type<std::int64_t>(registry, "int8", {"int2", "int4"});
}

}  // namespace sw
