#include <cmath>

#include "expr/aggregates/accumulator.h"
#include "expr/function_family.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

SqlError money_out_of_range() { return {SqlState::kNumericValueOutOfRange, "money out of range"}; }

Value checked_money(Int128 cents) {
  if (cents != static_cast<std::int64_t>(cents)) throw money_out_of_range();
  return Value::from_int(static_cast<std::int64_t>(cents));
}

Value rounded_money(double cents) {
  if (!(std::abs(cents) < 1e19)) throw money_out_of_range();
  return checked_money(static_cast<Int128>(std::rint(cents)));
}

double cents_argument(const Call& call, std::size_t index) {
  return static_cast<double>(call.integer(index));
}

template <std::size_t kMoney>
Value money_times_float(const Call& call) {
  return rounded_money(cents_argument(call, kMoney) * call.real(1 - kMoney));
}

Value money_times_integer(const Call& call) {
  return checked_money(Int128{call.integer(0)} * call.integer(1));
}

Value money_over_float(const Call& call) {
  if (call.real(1) == 0) throw division_by_zero();
  return rounded_money(cents_argument(call, 0) / call.real(1));
}

Value money_over_integer(const Call& call) {
  if (call.integer(1) == 0) throw division_by_zero();
  return checked_money(Int128{call.integer(0)} / call.integer(1));
}

Value money_over_money(const Call& call) {
  if (call.integer(1) == 0) throw division_by_zero();
  return Value::from_double(cents_argument(call, 0) / cents_argument(call, 1));
}

Value integer_to_money(const Call& call) {
  return Value::from_int(narrow_integer<std::int64_t>(Int128{call.integer(0)} * 100));
}

Value numeric_to_money(const Call& call) {
  Arena& arena = call.arena();
  const Value cents = numeric::multiply(call[0], numeric::from_integer(100, arena), arena);
  return Value::from_int(numeric::to_integer(cents, sizeof(std::int64_t), arena));
}

struct MoneySum {
  void add(const AggregateInput& input) {
    total = checked_money(Int128{total.as_int()} + input.args[0].as_int());
  }
  Value finish(AggregateTypes, EvalContext&) const { return total; }

  Value total;
};

// From 0 to 999.
std::string hundreds_in_words(std::int64_t number) {
  static constexpr std::string_view kUnits[] = {
      "zero",     "one",     "two",     "three",     "four",     "five",    "six",
      "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen",
      "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
  static constexpr std::string_view kTens[] = {"twenty", "thirty",  "forty",  "fifty",
                                               "sixty",  "seventy", "eighty", "ninety"};
  const std::int64_t rest = number % 100;
  std::string words(rest < 20 ? kUnits[rest] : kTens[rest / 10 - 2]);
  if (rest > 20 && rest % 10 != 0) words += fmt::format(" {}", kUnits[rest % 10]);
  if (number < 100) return words;
  const std::string hundreds = fmt::format("{} hundred", kUnits[number / 100]);
  return rest == 0 ? hundreds : hundreds + (rest < 20 ? " and " : " ") + words;
}

Value money_in_words(const Call& call) {
  const std::int64_t dollars = std::abs(call.integer(0) / 100);
  const std::int64_t cents = std::abs(call.integer(0) % 100);
  std::string words = call.integer(0) < 0 ? "minus " : "";
  std::int64_t scale = 1'000'000'000'000'000;
  for (const char* name : {"quadrillion", "trillion", "billion", "million", "thousand"}) {
    const std::int64_t count = dollars / scale % 1000;
    if (count != 0) words += fmt::format("{} {} ", hundreds_in_words(count), name);
    scale /= 1000;
  }
  if (dollars % 1000 != 0 || dollars == 0) words += hundreds_in_words(dollars % 1000);
  words += fmt::format(" dollar{} and {} cent{}", dollars == 1 ? "" : "s", hundreds_in_words(cents),
                       cents == 1 ? "" : "s");
  words[0] = to_upper(words[0]);
  return call.copy(words);
}

}  // namespace

void add_money_functions(FunctionRegistry& registry) {
  registry.add("+(money, money) -> money", [](const Call& call) {
    return checked_money(Int128{call.integer(0)} + call.integer(1));
  });
  registry.add("-(money, money) -> money", [](const Call& call) {
    return checked_money(Int128{call.integer(0)} - call.integer(1));
  });
  registry.add("/(money, money) -> float8", money_over_money);
  for (const std::string_view type : {"int2", "int4", "int8"}) {
    registry.add(fmt::format("*(money, {}) -> money", type), money_times_integer);
    registry.add(fmt::format("*({}, money) -> money", type), money_times_integer);
    registry.add(fmt::format("/(money, {}) -> money", type), money_over_integer);
  }
  for (const std::string_view type : {"float4", "float8"}) {
    registry.add(fmt::format("*(money, {}) -> money", type), money_times_float<0>);
    registry.add(fmt::format("*({}, money) -> money", type), money_times_float<1>);
    registry.add(fmt::format("/(money, {}) -> money", type), money_over_float);
  }

  // In PostgreSQL the number of decimals depends on lc_monetary.
  registry.add("money(int4) -> money", integer_to_money).stable();
  registry.add("money(int8) -> money", integer_to_money).stable();
  registry.add("money(numeric) -> money", numeric_to_money).stable();
  const ScalarFunction to_numeric = [](const Call& call) {
    return numeric::from_small({call.integer(0), 2}, call.arena());
  };
  registry.add("numeric(money) -> numeric", to_numeric).stable();

  registry.add("cash_words(money) -> text", money_in_words);
  registry.add_aggregate("sum(money) -> money", aggregate_of<MoneySum>);
}

}  // namespace sw
