// The functions and aggregates that make JSON from SQL values.
#include <utility>
#include <vector>

#include "expr/aggregates/collected_values.h"
#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "expr/functions/json/builder.h"

namespace sw {
namespace {

Value convert_to_json(const Call& call) {
  const bool is_pretty = call.args.size() == 2 && call[1].is_true();
  JsonBuilder builder(call, is_pretty ? ",\n " : ",");
  builder.add_value(call.type(0), call[0]);
  return builder.finish();
}

// From an array of keys and values in turn, or from an array of each.
Value json_object_of_texts(const Call& call) {
  const ArrayView first(call[0]);
  const Row texts = first.to_values(call.arena());
  const bool is_paired = call.args.size() == 1;
  const Row values = is_paired ? texts : ArrayView(call[1]).to_values(call.arena());
  const std::size_t depth = first.dimensions().size();
  const bool fits = is_paired ? texts.size() % 2 == 0 &&
                                    (depth < 2 || (depth == 2 && first.dimensions()[1].length == 2))
                              : depth < 2 && texts.size() == values.size() &&
                                    ArrayView(call[1]).dimensions().size() == depth;
  if (!fits) throw SqlError(SqlState::kArraySubscriptError, "keys and values do not pair up");

  std::vector<Value> members;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (texts[i].is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed, "null value not allowed for object key");
    }
    members.push_back(texts[i]);
    members.push_back(values[is_paired ? ++i : i]);
  }
  JsonBuilder builder(call);
  builder.add_object(members, [](std::size_t) -> const Type& { return *text_type(); }, {});
  return builder.finish();
}

// An array of one argument, or an object of two.
template <bool kIsBinary, JsonRules kRules>
struct CollectedJson : CollectedValues {
  Value finish(AggregateTypes types, EvalContext& context) const {
    const std::vector<Value> all = values();
    if (all.empty()) return {};
    const auto type_at = [&](std::size_t i) -> const Type& { return *types[i % types.size()]; };
    JsonBuilder builder(context, kIsBinary);
    if (types.size() == 2) {
      builder.add_object(all, type_at, kRules, " ");
    } else {
      builder.add_array(all, type_at, kRules, /*breaks_lines=*/true);
    }
    return builder.finish();
  }
};

// Those with a suffix are PostgreSQL 18's, and serve JSON_ARRAYAGG and JSON_OBJECTAGG.
template <bool kIsBinary, JsonRules kRules>
void add_json_aggregates(FunctionRegistry& registry, std::string_view type) {
  const AggregateFactory collect = aggregate_of<CollectedJson<kIsBinary, kRules>>;
  const std::string suffix = kRules.name_suffix();
  registry.add_aggregate(fmt::format("{0}_object_agg{1}(any, any) -> {0}", type, suffix), collect);
  if (kRules.has_unique_keys) return;
  registry.add_aggregate(fmt::format("{0}_agg{1}(anyelement) -> {0}", type, suffix), collect);
}

template <bool kIsBinary>
void add_builders_for_type(FunctionRegistry& registry, std::string_view type) {
  registry.add(fmt::format("to_{0}(anyelement) -> {0}", type), convert_to_json).stable();
  for (const auto& [name, build] : {std::pair("array", &build_json_array<kLegacyJson>),
                                    std::pair("object", &build_json_object<kLegacyJson>)}) {
    registry.add(fmt::format("{0}_build_{1}() -> {0}", type, name), build).stable().non_strict();
    registry.add(fmt::format("{0}_build_{1}(any) -> {0}", type, name), build)
        .stable()
        .non_strict()
        .variadic();
  }
  registry.add(fmt::format("{0}_object(text[]) -> {0}", type), json_object_of_texts);
  registry.add(fmt::format("{0}_object(text[], text[]) -> {0}", type), json_object_of_texts);
  add_json_aggregates<kIsBinary, kLegacyJson>(registry, type);
  add_json_aggregates<kIsBinary, kStrictJson>(registry, type);
  add_json_aggregates<kIsBinary, kUniqueJson>(registry, type);
  add_json_aggregates<kIsBinary, kUniqueStrictJson>(registry, type);
}

}  // namespace

void add_json_building_functions(FunctionRegistry& registry) {
  add_builders_for_type<false>(registry, "json");
  add_builders_for_type<true>(registry, "jsonb");
  registry.add("row_to_json(record) -> json", convert_to_json).stable();
  registry.add("row_to_json(record, bool) -> json", convert_to_json).stable();
  registry.add("array_to_json(anyarray) -> json", convert_to_json).stable();
  registry.add("array_to_json(anyarray, bool) -> json", convert_to_json).stable();
}

}  // namespace sw
