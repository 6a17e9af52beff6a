#include "types/multirange.h"

#include <functional>

#include "expr/aggregates/collected_values.h"
#include "expr/function_family.h"
#include "expr/functions/listed_rows.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

Multirange as_multirange(const Type& type, Value value) {
  return {*type.element_type(), type, value};
}

Multirange multirange_argument(const Call& call, std::size_t index) {
  return as_multirange(call.type(index), call[index]);
}

// kSet is the position of an operand that is sure not to be a single element.
template <SearchStrategy kStrategy, std::size_t kSet = 0>
Value relate_multiranges(const Call& call) {
  const Type& element = *call.type(kSet).element_type();
  const Multirange left(element, call.type(0), call[0]);
  return Value::from_bool(left.relates(kStrategy, {element, call.type(1), call[1]}));
}

template <SearchStrategy kStrategy>
void add_multirange_relation(FunctionRegistry& registry, std::string_view symbol) {
  for (const std::string_view operands :
       {"anymultirange, anymultirange", "anymultirange, anyrange", "anyrange, anymultirange"}) {
    registry.add(fmt::format("{}({}) -> bool", symbol, operands), relate_multiranges<kStrategy>)
        .asks(kStrategy);
  }
}

template <typename Combine>
Value combine_multiranges(const Call& call) {
  return Combine()(multirange_argument(call, 0), multirange_argument(call, 1))
      .to_value(call.arena());
}

Value construct_multirange(const Call& call) {
  std::vector<Range> ranges;
  for (const Value range : call.args) {
    if (range.is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed,
                     "multirange values cannot contain null members");
    }
    ranges.push_back(Range::from_value(range));
  }
  return Multirange(*call.result_type().element_type(), std::move(ranges)).to_value(call.arena());
}

std::vector<Value> ranges_of_multirange(const Call& call, Arena& arena) {
  const Multirange multirange = multirange_argument(call, 0);
  std::vector<Value> ranges;
  for (const Range& range : multirange.ranges()) {
    ranges.push_back(Value::from_bytes(arena.copy(range.stored_form())));
  }
  return ranges;
}

struct RangeUnion : CollectedValues {
  Value finish(AggregateTypes types, EvalContext& context) const {
    std::vector<Range> ranges;
    bool has_input = false;
    for (const Value value : values()) {
      if (value.is_null()) continue;
      has_input = true;
      const Multirange more = as_multirange(*types[0], value);
      ranges.insert(ranges.end(), more.ranges().begin(), more.ranges().end());
    }
    if (!has_input) return {};
    return Multirange(*types[0]->element_type(), std::move(ranges)).to_value(*context.arena);
  }
};

struct RangeIntersection {
  void add(const AggregateInput& input) {
    if (shared.get().is_null()) return shared.set(input.args[0], input.memory);
    const Type& type = *input.types[0];
    const Multirange next = as_multirange(type, shared.get()) * as_multirange(type, input.args[0]);
    if (type.is_multirange()) return shared.set(next.to_value(*input.context.arena), input.memory);
    shared.set(Value::from_bytes(next.hull().stored_form()), input.memory);
  }
  Value finish(AggregateTypes, EvalContext&) const { return shared.get(); }

  KeptValue shared;
};

}  // namespace

void add_multirange_functions(FunctionRegistry& registry) {
  for (const Type* type : builtin_types()) {
    if (!type->is_multirange()) continue;
    const std::string_view range = type->range_type()->name();
    registry.add(fmt::format("{0}() -> {0}", type->name()), construct_multirange);
    registry.add(fmt::format("{0}({1}) -> {0}", type->name(), range), construct_multirange);
    registry.add(fmt::format("{0}({1}, {1}) -> {0}", type->name(), range), construct_multirange)
        .variadic()
        .non_strict();
  }
  registry.add("multirange(anyrange) -> anymultirange", construct_multirange);
  registry.add("range_merge(anymultirange) -> anyrange", [](const Call& call) {
    return call.copy(multirange_argument(call, 0).hull().stored_form());
  });
  registry.add_set_returning("unnest(anymultirange) -> anyrange",
                             listed_rows<ranges_of_multirange>);

  using enum SearchStrategy;
  registry.add("@>(anymultirange, anyelement) -> bool", relate_multiranges<kContains>)
      .asks(kContains);
  registry.add("<@(anyelement, anymultirange) -> bool", relate_multiranges<kContainedBy, 1>)
      .asks(kContainedBy);
  add_multirange_relation<kContains>(registry, "@>");
  add_multirange_relation<kContainedBy>(registry, "<@");
  add_multirange_relation<kOverlaps>(registry, "&&");
  add_multirange_relation<kLeft>(registry, "<<");
  add_multirange_relation<kRight>(registry, ">>");
  add_multirange_relation<kAdjacent>(registry, "-|-");
  add_multirange_relation<kEndsNoFurtherRight>(registry, "&<");
  add_multirange_relation<kStartsNoFurtherLeft>(registry, "&>");

  const std::string combination = "(anymultirange, anymultirange) -> anymultirange";
  registry.add("+" + combination, combine_multiranges<std::plus<>>);
  registry.add("*" + combination, combine_multiranges<std::multiplies<>>);
  registry.add("-" + combination, combine_multiranges<std::minus<>>);

  for (const std::string_view type : {"anyrange", "anymultirange"}) {
    registry.add_aggregate(fmt::format("range_agg({}) -> anymultirange", type),
                           aggregate_of<RangeUnion>);
    registry.add_aggregate(fmt::format("range_intersect_agg({0}) -> {0}", type),
                           aggregate_of<RangeIntersection>);
  }
}

}  // namespace sw
