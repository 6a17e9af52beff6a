// Reading the fields of JSON objects as columns, for json_populate_record() and its kin.
#include <algorithm>
#include <vector>

#include "base/stack_depth.h"
#include "expr/domain_rules.h"
#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "expr/functions/listed_rows.h"
#include "types/array.h"
#include "types/composite_type.h"
#include "types/container/array_rules.h"
#include "types/domain_type.h"

namespace sw {
namespace {

// Converts the parts of one document, which is an argument of `call`.
class JsonPopulator {
 public:
  JsonPopulator(const Call& call, const Type& json_type, Arena& arena)
      : context_(call.context), json_type_(json_type), arena_(arena) {
    context_.arena = &arena;
  }

  // A composite keeps those fields of `base`, which may be NULL, that the JSON does not name.
  Value convert(JsonView json, ColumnType type, Value base = {}) {
    check_stack_depth();
    if (json.kind() == JsonKind::kNull) return {};
    if (json.kind() != JsonKind::kString) {
      if (is_plain_array(*type.type)) return to_array(json, element_type_of(type), 1);
      if (has_fields(*type.type)) return to_row(json, *type.type, base);
    }
    const Oid oid = type.type->oid();
    std::string text;
    if (oid != type_oid::kJson && oid != type_oid::kJsonb) {
      text = json.to_sql_text(arena_).as_bytes();
    } else if (json.kind() == JsonKind::kString) {
      append_json_string(json.to_sql_text(arena_).as_bytes(), text);
    } else {
      text = to_text(json_type_, json.value());
    }
    return parse_text_as(type, text, context_.format, arena_);
  }

  Value to_row(JsonView object, const Type& type, Value base) {
    if (object.kind() != JsonKind::kObject) {
      throw invalid_json_operand("only a JSON object can become a record");
    }
    if (!is_composite(type)) return to_record(object, base);
    const CompositeAttributes& attributes = as_composite(type).version().attributes;
    std::vector<Value> values;
    for (const auto& [name, field_type, number] : attributes) {
      Value value = base.is_null() ? base : composite_field(base, number, *field_type.type);
      if (const auto field = object.field(name, arena_)) value = convert(*field, field_type, value);
      values.push_back(checked(value, field_type));
    }
    return make_composite(attributes, values, arena_);
  }

  Value checked(Value value, ColumnType type) {
    if (type.domain != nullptr) check_domain(*type.domain, value, context_);
    return value;
  }

 private:
  Value to_record(JsonView object, Value base) {
    if (base.is_null()) {
      throw SqlError(SqlState::kFeatureNotSupported, "could not determine row type for result")
          .hint(
              "Provide a non-null record argument, or call the function in the FROM clause using a "
              "column definition list.");
    }
    std::vector<RecordField> fields = record_fields(base);
    for (auto& [name, type, value] : fields) {
      if (const auto field = object.field(name, arena_)) value = convert(*field, {type}, value);
    }
    return make_record(fields, arena_);
  }

  // Nested JSON arrays become further dimensions. `depth` counts from one.
  Value to_array(JsonView json, ColumnType element, std::size_t depth) {
    if (json.kind() != JsonKind::kArray) {
      throw SqlError(SqlState::kInvalidTextRepresentation, "expected JSON array");
    }
    check_array_dimension_count(depth);
    const std::vector<JsonMember> members = json.members(arena_);
    const bool is_nested = !members.empty() && members[0].value.kind() == JsonKind::kArray;
    std::vector<Value> items;
    ArraySizeGuard guard;
    for (const JsonMember& member : members) {
      context_.check_interrupt();
      items.push_back(is_nested ? to_array(member.value, element, depth + 1)
                                : convert(member.value, element));
      guard.admit(items.back());
      if (is_nested && !std::ranges::equal(ArrayView(items.front()).dimensions(),
                                           ArrayView(items.back()).dimensions())) {
        throw SqlError(SqlState::kInvalidTextRepresentation, "malformed JSON array")
            .detail("Multidimensional arrays must have sub-arrays with matching dimensions.");
      }
    }
    return is_nested ? stack_arrays(items, arena_) : make_array(items, arena_);
  }

  EvalContext context_;
  const Type& json_type_;
  Arena& arena_;
};

// Given the object, the key, and a NULL of the type that is wanted.
Value json_record_field(const Call& call) {
  if (call[0].is_null() || call[1].is_null()) return {};
  const JsonView object = decodable_json_argument(call, 0);
  if (object.kind() != JsonKind::kObject) {
    throw invalid_json_operand("only a JSON object can become a record");
  }
  const std::optional<JsonView> field = object.field(call.bytes(1), call.arena());
  if (!field) return {};
  return JsonPopulator(call, call.type(0), call.arena()).convert(*field, call.expr.args[2]->type);
}

void require_row_to_populate(const Call& call) {
  if (has_fields(call.type(0))) return;
  throw SqlError(SqlState::kDatatypeMismatch, fmt::format("first argument of {} must be a row type",
                                                          function_of(call.expr)->name));
}

Value populated_row(const Call& call, JsonView object, Arena& arena) {
  JsonPopulator populator(call, call.type(1), arena);
  return populator.checked(populator.to_row(object, call.type(0), call[0]), call.expr.type);
}

Value json_populate_record(const Call& call) {
  require_row_to_populate(call);
  if (call[1].is_null()) return call[0];
  return populated_row(call, decodable_json_argument(call, 1), call.arena());
}

std::vector<Value> json_populate_recordset(const Call& call, Arena& arena) {
  require_row_to_populate(call);
  if (call[1].is_null()) return {};
  const JsonView array = decodable_json_argument(call, 1);
  if (array.kind() != JsonKind::kArray) {
    throw invalid_json_operand("only a JSON array of objects can become a set of records");
  }
  std::vector<Value> rows;
  for (const JsonMember& member : array.members(arena)) {
    call.context.check_interrupt();
    rows.push_back(populated_row(call, member.value, arena));
  }
  return rows;
}

}  // namespace

void add_json_record_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"json", "jsonb"}) {
    registry
        .add(fmt::format("json_record_field({}, text, anyelement) -> anyelement", type),
             json_record_field)
        .stable()
        .non_strict();
    registry
        .add(fmt::format("{0}_populate_record(anyelement, {0}) -> anyelement", type),
             json_populate_record)
        .stable()
        .non_strict();
    registry
        .add_set_returning(
            fmt::format("{0}_populate_recordset(anyelement, {0}) -> anyelement", type),
            listed_rows<json_populate_recordset>)
        .stable()
        .non_strict();
  }
}

}  // namespace sw
