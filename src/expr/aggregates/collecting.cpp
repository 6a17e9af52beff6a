// string_agg and array_agg.
#include "expr/aggregates/collected_values.h"
#include "expr/function_family.h"
#include "types/container/array_rules.h"

namespace sw {
namespace {

struct JoinedStrings {
  void add(const AggregateInput& input) {
    if (has_any && !input.args[1].is_null()) joined.append(input.args[1].as_bytes(), input.memory);
    joined.append(input.args[0].as_bytes(), input.memory);
    has_any = true;
  }
  Value finish(AggregateTypes, EvalContext&) const {
    return has_any ? Value::from_bytes(joined.bytes()) : Value();
  }

  ArenaBuffer joined;
  bool has_any;
};

struct CollectedElements : CollectedValues {
  Value finish(AggregateTypes, EvalContext& context) const {
    const std::vector<Value> elements = values();
    return elements.empty() ? Value() : make_array(elements, *context.arena);
  }
};

struct CollectedArrays : CollectedValues {
  Value finish(AggregateTypes types, EvalContext& context) const {
    const std::vector<Value> arrays = values();
    if (arrays.empty()) return {};
    const Value stacked = accumulate_arrays(arrays, *context.arena);
    if (!is_plain_array(*types[0])) check_vector(*types[0], stacked);
    return stacked;
  }
};

}  // namespace

void add_collecting_aggregates(FunctionRegistry& registry) {
  registry.add_aggregate("string_agg(text, text) -> text", aggregate_of<JoinedStrings>);
  registry.add_aggregate("string_agg(bytea, bytea) -> bytea", aggregate_of<JoinedStrings>);
  registry.add_aggregate("array_agg(anynonarray) -> anyarray", aggregate_of<CollectedElements>);
  registry.add_aggregate("array_agg(anyarray) -> anyarray", aggregate_of<CollectedArrays>);
}

}  // namespace sw
