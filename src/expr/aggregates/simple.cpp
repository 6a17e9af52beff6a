// count, min, max, and the boolean and bitwise aggregates.
#include <functional>

#include "expr/aggregates/accumulator.h"
#include "expr/function_family.h"

namespace sw {
namespace {

struct CountValues {
  void add(const AggregateInput&) { ++count; }
  Value finish(AggregateTypes, EvalContext&) const { return Value::from_int(count); }

  std::int64_t count;
};

struct CountRows : CountValues {
  static constexpr bool kSeesNulls = true;
};

// Of equal values PostgreSQL keeps the later, but for char(n) the earlier.
template <Comparison kReplaces>
struct Extreme {
  void add(const AggregateInput& input) {
    const Value value = input.args[0];
    if (best.get().is_null() || holds(kReplaces, input.types[0]->compare(value, best.get()))) {
      best.set(value, input.memory);
    }
  }
  Value finish(AggregateTypes, EvalContext&) const { return best.get(); }

  KeptValue best;
};

template <Comparison kLower, Comparison kHigher>
void add_extremes(FunctionRegistry& registry, std::string_view type) {
  const std::string shape = fmt::format("({0}) -> {0}", type);
  Function& least = registry.add_aggregate("min" + shape, aggregate_of<Extreme<kLower>>);
  least.support.extreme = FunctionSupport::Extreme::kLeast;
  Function& greatest = registry.add_aggregate("max" + shape, aggregate_of<Extreme<kHigher>>);
  greatest.support.extreme = FunctionSupport::Extreme::kGreatest;
}

template <typename Combine>
struct Bitwise {
  void add(const AggregateInput& input) {
    const Value value = input.args[0];
    bits = bits.is_null() ? value : Value::from_int(Combine()(bits.as_int(), value.as_int()));
  }
  Value finish(AggregateTypes, EvalContext&) const { return bits; }

  Value bits;
};

}  // namespace

void add_simple_aggregates(FunctionRegistry& registry) {
  registry.add_aggregate("count() -> int8", aggregate_of<CountRows>);
  registry.add_aggregate("count(any) -> int8", aggregate_of<CountValues>);

  for (const std::string_view type :
       {"int2", "int4", "int8", "float4", "float8", "numeric", "text", "oid", "tid", "date", "time",
        "timestamp", "timestamptz", "interval", "inet", "anyarray", "anyenum"}) {
    add_extremes<Comparison::kLessOrEqual, Comparison::kGreaterOrEqual>(registry, type);
  }
  for (const std::string_view type : {"bpchar", "timetz", "money", "pg_lsn", "xid8"}) {
    add_extremes<Comparison::kLess, Comparison::kGreater>(registry, type);
  }
  registry.add_to_extension("citext", [](FunctionRegistry& own) {
    add_extremes<Comparison::kLessOrEqual, Comparison::kGreaterOrEqual>(own, "citext");
  });

  registry.add_aggregate("bool_and(bool) -> bool", aggregate_of<Bitwise<std::bit_and<>>>);
  registry.add_aggregate("every(bool) -> bool", aggregate_of<Bitwise<std::bit_and<>>>);
  registry.add_aggregate("bool_or(bool) -> bool", aggregate_of<Bitwise<std::bit_or<>>>);
  for (const std::string_view type : {"int2", "int4", "int8"}) {
    const std::string shape = fmt::format("({0}) -> {0}", type);
    registry.add_aggregate("bit_and" + shape, aggregate_of<Bitwise<std::bit_and<>>>);
    registry.add_aggregate("bit_or" + shape, aggregate_of<Bitwise<std::bit_or<>>>);
    registry.add_aggregate("bit_xor" + shape, aggregate_of<Bitwise<std::bit_xor<>>>);
  }
}

}  // namespace sw
