// percentile_cont, percentile_disc and mode. Their last argument arrives sorted.
#include <cmath>

#include "expr/aggregates/collected_values.h"
#include "expr/function_family.h"
#include "types/datetime/interval.h"

namespace sw {
namespace {

// Requires: there is a value, and the fraction is from 0 to 1.
using PercentilePicker = Value (*)(Row sorted, double fraction, Arena& arena);

Value discrete_percentile(Row sorted, double fraction, Arena&) {
  const double rank = std::ceil(fraction * static_cast<double>(sorted.size()));
  return sorted[std::max<std::size_t>(static_cast<std::size_t>(rank), 1) - 1];
}

// Of float8 or of intervals.
Value continuous_percentile(Row sorted, double fraction, Arena& arena) {
  const double position = fraction * static_cast<double>(sorted.size() - 1);
  const auto index = static_cast<std::size_t>(position);
  const double beyond = position - std::floor(position);
  const Value low = sorted[index];
  if (beyond == 0) return low;
  const Value high = sorted[index + 1];
  if (!low.has_bytes()) {
    return Value::from_double(low.as_double() + beyond * (high.as_double() - low.as_double()));
  }
  const Interval start = Interval::from_value(low);
  return (start + (Interval::from_value(high) + -start) * beyond).to_value(arena);
}

// The first argument is a fraction, or an array of them.
template <PercentilePicker kPick>
struct Percentile : CollectedValues {
  void add(const AggregateInput& input) {
    if (fractions.get().is_null()) fractions.set(input.args[0], input.memory);
    if (input.args[1].is_null()) return;
    CollectedValues::add({input.args.last(1), input.types, input.memory, input.context});
  }

  Value finish(AggregateTypes types, EvalContext& context) const {
    const std::vector<Value> sorted = values();
    const auto pick = [&](Value fraction) {
      if (fraction.is_null()) return Value();
      if (!(fraction.as_double() >= 0 && fraction.as_double() <= 1)) {
        throw SqlError(
            SqlState::kNumericValueOutOfRange,
            fmt::format("percentile value {} is not between 0 and 1", fraction.as_double()));
      }
      return sorted.empty() ? Value() : kPick(sorted, fraction.as_double(), *context.arena);
    };
    if (!types[0]->is_array()) return pick(fractions.get());
    if (sorted.empty() || fractions.get().is_null()) return {};
    const ArrayView array(fractions.get());
    const std::span<Value> results = array.to_values(*context.arena);
    std::ranges::transform(results, results.begin(), pick);
    return make_array(results, array.dimensions(), *context.arena);
  }

  KeptValue fractions;
};

// The first of the longest runs of equal values.
struct MostFrequent {
  void add(const AggregateInput& input) {
    if (run_length == 0 || input.types[0]->compare(input.args[0], current.get()) != 0) {
      current.set(input.args[0], input.memory);
      run_length = 0;
    }
    if (++run_length <= best_length) return;
    best_length = run_length;
    best.set(current.get(), input.memory);
  }
  Value finish(AggregateTypes, EvalContext&) const { return best.get(); }

  KeptValue current;
  KeptValue best;
  std::int64_t run_length;
  std::int64_t best_length;
};

}  // namespace

void add_ordered_set_aggregates(FunctionRegistry& registry) {
  const auto add = [&](std::string_view signature, AggregateFactory factory) {
    registry.add_aggregate(signature, factory).is_ordered_set = true;
  };
  const AggregateFactory discrete = aggregate_of<Percentile<discrete_percentile>>;
  const AggregateFactory continuous = aggregate_of<Percentile<continuous_percentile>>;
  add("mode(anyelement) -> anyelement", aggregate_of<MostFrequent>);
  add("percentile_disc(float8, anyelement) -> anyelement", discrete);
  add("percentile_disc(float8[], anyelement) -> anyarray", discrete);
  for (const std::string_view type : {"float8", "interval"}) {
    add(fmt::format("percentile_cont(float8, {0}) -> {0}", type), continuous);
    add(fmt::format("percentile_cont(float8[], {0}) -> {0}[]", type), continuous);
  }
}

}  // namespace sw
