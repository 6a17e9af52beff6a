// Reading the fields of JSON objects as columns, for json_to_record() and its kin.
#include <algorithm>
#include <vector>

#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "types/array.h"
#include "types/container/array_rules.h"

namespace sw {
namespace {

Value json_as_sql_value(JsonView json, const Type& type, const Call& call);

// Nested JSON arrays become further dimensions. `depth` counts from one.
Value json_as_sql_array(JsonView json, const Type& type, std::size_t depth, const Call& call) {
  if (json.kind() != JsonKind::kArray) {
    throw SqlError(SqlState::kInvalidTextRepresentation, "expected JSON array");
  }
  check_array_dimension_count(depth);
  const std::vector<JsonMember> members = json.members(call.arena());
  const bool is_nested = !members.empty() && members[0].value.kind() == JsonKind::kArray;
  std::vector<Value> items;
  ArraySizeGuard guard;
  for (const JsonMember& member : members) {
    call.context.check_interrupt();
    items.push_back(is_nested ? json_as_sql_array(member.value, type, depth + 1, call)
                              : json_as_sql_value(member.value, *type.element_type(), call));
    guard.admit(items.back());
    if (is_nested && !std::ranges::equal(ArrayView(items.front()).dimensions(),
                                         ArrayView(items.back()).dimensions())) {
      throw SqlError(SqlState::kInvalidTextRepresentation, "malformed JSON array")
          .detail("Multidimensional arrays must have sub-arrays with matching dimensions.");
    }
  }
  return is_nested ? stack_arrays(items, call.arena()) : make_array(items, call.arena());
}

Value json_as_sql_value(JsonView json, const Type& type, const Call& call) {
  if (json.kind() == JsonKind::kNull) return {};
  if (is_plain_array(type) && json.kind() != JsonKind::kString) {
    return json_as_sql_array(json, type, 1, call);
  }
  const bool stays_json = type.oid() == type_oid::kJson || type.oid() == type_oid::kJsonb;
  std::string text;
  if (!stays_json) {
    text = json.to_sql_text(call.arena()).as_bytes();
  } else if (json.kind() == JsonKind::kString) {
    append_json_string(json.to_sql_text(call.arena()).as_bytes(), text);
  } else {
    text = to_text(call.type(0), json.value());
  }
  const std::int32_t modifier = call.expr.args[2]->type.modifier;
  return parse_text_as({&type, modifier}, text, call.context.format, call.arena());
}

// Given the object, the key, and a NULL of the type that is wanted.
Value json_record_field(const Call& call) {
  if (call[0].is_null() || call[1].is_null()) return {};
  const JsonView object = decodable_json_argument(call, 0);
  if (object.kind() != JsonKind::kObject) {
    throw invalid_json_operand("only a JSON object can become a record");
  }
  const std::optional<JsonView> field = object.field(call.bytes(1), call.arena());
  return field ? json_as_sql_value(*field, call.result_type(), call) : Value();
}

}  // namespace

void add_json_record_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"json", "jsonb"}) {
    registry
        .add(fmt::format("json_record_field({}, text, anyelement) -> anyelement", type),
             json_record_field)
        .stable()
        .non_strict();
  }
}

}  // namespace sw
