// sum, avg, variance and standard deviation.
#include <cmath>
#include <utility>

#include "expr/aggregates/accumulator.h"
#include "expr/aggregates/collected_values.h"
#include "expr/function_family.h"
#include "expr/functions/float_checks.h"
#include "types/datetime/interval.h"
#include "types/numeric/arithmetic.h"
#include "types/numeric/transcendental.h"

namespace sw {
namespace {

// States are aligned to only eight bytes.
class UnalignedInt128 {
 public:
  Int128 get() const { return load<Int128>(bytes_); }
  void set(Int128 number) { store(bytes_, number); }

 private:
  char bytes_[sizeof(Int128)];
};

// Each kind of total has add(value, input), sum(arena) and average(count, arena).
struct IntegerTotal {
  void add(Value value, const AggregateInput&) { total.set(total.get() + value.as_int()); }
  Value sum(Arena& arena) const { return numeric::from_integer(total.get(), arena); }
  Value average(std::int64_t count, Arena& arena) const {
    return numeric::divide(sum(arena), numeric::from_integer(count, arena), arena);
  }

  UnalignedInt128 total;
};

struct BigintTotal : IntegerTotal {
  Value sum(Arena&) const { return Value::from_int(narrow_integer<std::int64_t>(total.get())); }
};

// Adds in 128 bits, and sets aside whatever does not fit them.
struct NumericTotal {
  void add(Value value, const AggregateInput& input) {
    if (try_add_small(value)) return;
    const Value so_far = rest.get();
    rest.set(so_far.is_null() ? value : numeric::add(so_far, value, *input.context.arena),
             input.memory);
  }
  Value sum(Arena& arena) const {
    const Value small = numeric::from_small({units.get(), scale}, arena);
    return rest.get().is_null() ? small : numeric::add(small, rest.get(), arena);
  }
  Value average(std::int64_t count, Arena& arena) const {
    return numeric::divide(sum(arena), numeric::from_integer(count, arena), arena);
  }

  bool try_add_small(Value value) {
    std::optional<numeric::Small> addend = numeric::to_small(value);
    if (!addend) return false;
    numeric::Small total{units.get(), scale};
    const int common = std::max(scale, addend->scale);
    if (!total.rescale(common) || !addend->rescale(common) ||
        __builtin_add_overflow(total.units, addend->units, &total.units)) {
      return false;
    }
    units.set(total.units);
    scale = common;
    return true;
  }

  UnalignedInt128 units;
  int scale;
  KeptValue rest;
};

template <typename T>
struct FloatTotal {
  void add(Value value, const AggregateInput&) {
    const auto addend = static_cast<T>(value.as_double());
    // Starting from zero would lose the sign of -0.
    total = std::exchange(has_any, true) ? checked_sum(total, addend) : addend;
  }
  Value sum(Arena&) const { return Value::from_double(total); }
  Value average(std::int64_t count, Arena&) const {
    return Value::from_double((total + 0.0) / static_cast<double>(count));
  }

  T total;
  bool has_any;
};

struct IntervalTotal {
  void add(Value value, const AggregateInput&) { total = total + Interval::from_value(value); }
  Value sum(Arena& arena) const { return total.to_value(arena); }
  Value average(std::int64_t count, Arena& arena) const {
    return (total / static_cast<double>(count)).to_value(arena);
  }

  Interval total;
};

template <typename Total>
struct Sum {
  void add(const AggregateInput& input) {
    total.add(input.args[0], input);
    ++count;
  }
  Value finish(AggregateTypes, EvalContext& context) const {
    return count == 0 ? Value() : total.sum(*context.arena);
  }

  Total total;
  std::int64_t count;
};

template <typename Total>
struct Average : Sum<Total> {
  Value finish(AggregateTypes, EvalContext& context) const {
    return this->count == 0 ? Value() : this->total.average(this->count, *context.arena);
  }
};

// Exact, for integers and numeric.
template <bool kOfSample, bool kTakesRoot>
struct NumericSpread {
  void add(const AggregateInput& input) {
    Arena& arena = *input.context.arena;
    Value value = input.args[0];
    if (!value.has_bytes()) value = numeric::from_integer(value.as_int(), arena);
    values.add(value, input);
    if (numeric::has_exact_square(value)) {
      squares.add(numeric::multiply(value, value, arena), input);
    } else {
      unsquared.add({{&value, 1}, input.types, input.memory, input.context});
    }
    ++count;
  }

  Value finish(AggregateTypes, EvalContext& context) const {
    using namespace numeric;
    const std::int64_t freedom = count - (kOfSample ? 1 : 0);
    if (freedom <= 0) return {};
    Arena& arena = *context.arena;
    const Value sum = values.sum(arena);
    if (!is_finite(sum)) return numeric::nan();
    const Value variance =
        numeric::variance(sum, squares.sum(arena), unsquared.values(), count, freedom, arena);
    return kTakesRoot ? sqrt_to_scale(variance, scale_of(variance), arena) : variance;
  }

  NumericTotal values;
  NumericTotal squares;
  CollectedValues unsquared;
  std::int64_t count;
};

// The updating formula of Youngs and Cramer, which does not lose precision to cancellation.
template <bool kOfSample, bool kTakesRoot>
struct FloatSpread {
  void add(const AggregateInput& input) {
    const double value = input.args[0].as_double();
    count += 1;
    sum = checked_sum(sum, value);
    const double deviation = value * count - sum;
    squares += count > 1 ? deviation * deviation / (count * (count - 1)) : deviation;
    checked_float(squares, !std::isfinite(sum));
  }

  Value finish(AggregateTypes, EvalContext&) const {
    const double freedom = count - (kOfSample ? 1 : 0);
    if (freedom <= 0) return {};
    return Value::from_double(kTakesRoot ? std::sqrt(squares / freedom) : squares / freedom);
  }

  double count;
  double sum;
  double squares;
};

template <bool kOfSample, bool kTakesRoot>
void add_spread(FunctionRegistry& registry, std::string_view name) {
  for (const std::string_view type : {"int2", "int4", "int8", "numeric"}) {
    registry.add_aggregate(fmt::format("{}({}) -> numeric", name, type),
                           aggregate_of<NumericSpread<kOfSample, kTakesRoot>>);
  }
  for (const std::string_view type : {"float4", "float8"}) {
    registry.add_aggregate(fmt::format("{}({}) -> float8", name, type),
                           aggregate_of<FloatSpread<kOfSample, kTakesRoot>>);
  }
}

}  // namespace

void add_sum_aggregates(FunctionRegistry& registry) {
  registry.add_aggregate("sum(int2) -> int8", aggregate_of<Sum<BigintTotal>>);
  registry.add_aggregate("sum(int4) -> int8", aggregate_of<Sum<BigintTotal>>);
  registry.add_aggregate("sum(int8) -> numeric", aggregate_of<Sum<IntegerTotal>>);
  registry.add_aggregate("sum(numeric) -> numeric", aggregate_of<Sum<NumericTotal>>);
  registry.add_aggregate("sum(float4) -> float4", aggregate_of<Sum<FloatTotal<float>>>);
  registry.add_aggregate("sum(float8) -> float8", aggregate_of<Sum<FloatTotal<double>>>);
  registry.add_aggregate("sum(interval) -> interval", aggregate_of<Sum<IntervalTotal>>);

  registry.add_aggregate("avg(int2) -> numeric", aggregate_of<Average<IntegerTotal>>);
  registry.add_aggregate("avg(int4) -> numeric", aggregate_of<Average<IntegerTotal>>);
  registry.add_aggregate("avg(int8) -> numeric", aggregate_of<Average<IntegerTotal>>);
  registry.add_aggregate("avg(numeric) -> numeric", aggregate_of<Average<NumericTotal>>);
  registry.add_aggregate("avg(float4) -> float8", aggregate_of<Average<FloatTotal<double>>>);
  registry.add_aggregate("avg(float8) -> float8", aggregate_of<Average<FloatTotal<double>>>);
  registry.add_aggregate("avg(interval) -> interval", aggregate_of<Average<IntervalTotal>>);

  add_spread<true, false>(registry, "variance");
  add_spread<true, false>(registry, "var_samp");
  add_spread<false, false>(registry, "var_pop");
  add_spread<true, true>(registry, "stddev");
  add_spread<true, true>(registry, "stddev_samp");
  add_spread<false, true>(registry, "stddev_pop");
}

}  // namespace sw
