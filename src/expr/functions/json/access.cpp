// Looking into json and jsonb. Each function gives JSON or text, as its declared result says.
#include <algorithm>

#include "base/interrupt_pacer.h"
#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "expr/functions/listed_rows.h"
#include "expr/functions/value_set.h"
#include "types/array.h"
#include "types/numeric/arithmetic.h"

namespace sw {
namespace {

std::string_view json_kind_name(JsonKind kind) {
  static constexpr std::string_view kNames[] = {"null",    "string", "number",
                                                "boolean", "array",  "object"};
  return kNames[static_cast<int>(kind) - static_cast<int>(JsonKind::kNull)];
}

Value json_result(const Call& call, std::optional<JsonView> found) {
  if (!found) return {};
  return &call.result_type() == text_type() ? found->to_sql_text(call.arena()) : found->value();
}

Value json_field(const Call& call) {
  return json_result(call, decodable_json_argument(call, 0).field(call.bytes(1), call.arena()));
}

Value json_element(const Call& call) {
  const JsonView json = decodable_json_argument(call, 0);
  // A jsonb scalar also counts as an array of itself alone.
  const bool is_itself = call.type(0).oid() == type_oid::kJsonb && !json.is_container() &&
                         (call.integer(1) == 0 || call.integer(1) == -1);
  return json_result(call, is_itself ? json : json.element(call.integer(1), call.arena()));
}

Value follow_json_path(const Call& call, Row path) {
  if (std::ranges::any_of(path, &Value::is_null)) return {};
  InterruptPacer pacer(call.context.interrupt);
  std::optional<JsonView> found = decodable_json_argument(call, 0);
  for (const Value step : path) {
    if (!found) return {};
    pacer.step(found->bytes().size());
    const std::optional<std::int64_t> index = json_path_index(step.as_bytes());
    const bool is_position = index && found->kind() == JsonKind::kArray;
    found = is_position ? found->element(*index, call.arena())
                        : found->field(step.as_bytes(), call.arena());
  }
  return json_result(call, found);
}

Value json_at_path(const Call& call) {
  return follow_json_path(call, ArrayView(call[1]).to_values(call.arena()));
}

Value json_extract_path(const Call& call) { return follow_json_path(call, call.args.subspan(1)); }

std::vector<JsonMember> required_members(const Call& call, JsonKind kind, bool reads_strings,
                                         Arena& arena) {
  // A container of the wrong kind is refused before its strings are read.
  const JsonView json = json_argument(call, 0);
  if (reads_strings && (json.kind() == kind || !json.is_container())) require_decodable(call, 0);
  if (json.kind() != kind) {
    throw invalid_json_operand(fmt::format(
        "cannot call {} on a JSON {}", function_of(call.expr)->name, json_kind_name(json.kind())));
  }
  return json.members(arena);
}

Value json_array_length(const Call& call) {
  return Value::from_int(std::ssize(required_members(call, JsonKind::kArray, false, call.arena())));
}

template <JsonKind kKind, bool kAsText>
std::vector<Value> list_json_members(const Call& call, Arena& arena) {
  std::vector<Value> values;
  const bool reads_strings = kAsText || kKind == JsonKind::kObject;
  for (const JsonMember& member : required_members(call, kKind, reads_strings, arena)) {
    if (kKind == JsonKind::kObject) values.push_back(Value::from_bytes(member.key));
    values.push_back(kAsText ? member.value.to_sql_text(arena) : member.value.value());
  }
  return values;
}

std::vector<Value> list_json_keys(const Call& call, Arena& arena) {
  std::vector<Value> keys;
  for (const JsonMember& member : required_members(call, JsonKind::kObject, true, arena)) {
    keys.push_back(Value::from_bytes(member.key));
  }
  return keys;
}

// What the operator ? looks among: an object's keys, an array's strings, or a string itself.
std::vector<Value> top_level_strings(JsonView json, Arena& arena) {
  if (json.kind() == JsonKind::kString) return {Value::from_bytes(json.payload())};
  std::vector<Value> strings;
  for (const JsonMember& member : json.members(arena)) {
    if (json.kind() == JsonKind::kObject) {
      strings.push_back(Value::from_bytes(member.key));
    } else if (member.value.kind() == JsonKind::kString) {
      strings.push_back(Value::from_bytes(member.value.payload()));
    }
  }
  return strings;
}

Value jsonb_has_string(const Call& call) {
  const JsonView json = json_argument(call, 0);
  if (json.kind() == JsonKind::kObject) {
    return Value::from_bool(json.field(call.bytes(1), call.arena()).has_value());
  }
  ValueSet present(*text_type(), top_level_strings(json, call.arena()), 1, call.context);
  return Value::from_bool(present.contains(call[1]));
}

template <bool kAll>
Value jsonb_has_strings(const Call& call) {
  const ArrayView sought(call[1]);
  ValueSet present(*text_type(), top_level_strings(json_argument(call, 0), call.arena()),
                   sought.size(), call.context);
  for (const Value wanted : sought) {
    if (!wanted.is_null() && present.contains(wanted) != kAll) {
      return Value::from_bool(!kAll);
    }
  }
  return Value::from_bool(kAll);
}

template <std::size_t kOuter>
Value jsonb_containment(const Call& call) {
  InterruptPacer pacer(call.context.interrupt);
  return Value::from_bool(
      jsonb_contains(json_argument(call, kOuter), json_argument(call, 1 - kOuter), pacer));
}

Value jsonb_to_scalar(const Call& call) {
  const JsonView json = json_argument(call, 0);
  const Type& to = call.result_type();
  if (json.kind() != (&to == bool_type() ? JsonKind::kBoolean : JsonKind::kNumber)) {
    throw invalid_json_operand(fmt::format("cannot cast jsonb {} to type {}",
                                           json_kind_name(json.kind()), to.display_name()));
  }
  if (&to != bool_type() && to.orders_as_integer()) {
    return Value::from_int(
        numeric::to_integer(Value::from_bytes(json.payload()), to.length(), call.arena()));
  }
  return to.parse_text(json.to_sql_text(call.arena()).as_bytes(), {}, call.arena());
}

void add_access_for_type(FunctionRegistry& registry, std::string_view type) {
  using enum JsonKind;
  const auto signature = [&](std::string_view pattern) {
    return fmt::format(fmt::runtime(pattern), type);
  };
  registry.add(signature("->({0}, text) -> {0}"), json_field);
  registry.add(signature("->>({0}, text) -> text"), json_field);
  registry.add(signature("->({0}, int4) -> {0}"), json_element);
  registry.add(signature("->>({0}, int4) -> text"), json_element);
  registry.add(signature("#>({0}, text[]) -> {0}"), json_at_path);
  registry.add(signature("#>>({0}, text[]) -> text"), json_at_path);
  registry.add(signature("{0}_extract_path({0}, text) -> {0}"), json_extract_path).variadic();
  registry.add(signature("{0}_extract_path_text({0}, text) -> text"), json_extract_path).variadic();
  registry.add(signature("{0}_array_length({0}) -> int4"), json_array_length);
  registry.add(signature("{0}_typeof({0}) -> text"), [](const Call& call) {
    return Value::from_bytes(json_kind_name(json_argument(call, 0).kind()));
  });

  const auto add_rows = [&](std::string_view pattern, SetFunction function) {
    registry.add_set_returning(signature(pattern), function);
  };
  add_rows("{0}_array_elements({0}) -> value {0}", listed_rows<list_json_members<kArray, false>>);
  add_rows("{0}_array_elements_text({0}) -> value text",
           listed_rows<list_json_members<kArray, true>>);
  add_rows("{0}_each({0}) -> key text, value {0}", listed_rows<list_json_members<kObject, false>>);
  add_rows("{0}_each_text({0}) -> key text, value text",
           listed_rows<list_json_members<kObject, true>>);
  add_rows("{0}_object_keys({0}) -> text", listed_rows<list_json_keys>);
}

}  // namespace

void add_json_access_functions(FunctionRegistry& registry) {
  add_access_for_type(registry, "json");
  add_access_for_type(registry, "jsonb");
  registry.add("@>(jsonb, jsonb) -> bool", jsonb_containment<0>).asks(SearchStrategy::kContains);
  registry.add("<@(jsonb, jsonb) -> bool", jsonb_containment<1>).asks(SearchStrategy::kContainedBy);
  registry.add("?(jsonb, text) -> bool", jsonb_has_string).asks(SearchStrategy::kHasKey);
  registry.add("?|(jsonb, text[]) -> bool", jsonb_has_strings<false>)
      .asks(SearchStrategy::kHasAnyKey);
  registry.add("?&(jsonb, text[]) -> bool", jsonb_has_strings<true>)
      .asks(SearchStrategy::kHasAllKeys);
  // For drivers that take a question mark for a parameter.
  registry.add("jsonb_exists(jsonb, text) -> bool", jsonb_has_string);
  registry.add("jsonb_exists_any(jsonb, text[]) -> bool", jsonb_has_strings<false>);
  registry.add("jsonb_exists_all(jsonb, text[]) -> bool", jsonb_has_strings<true>);
  for (const std::string_view type :
       {"bool", "int2", "int4", "int8", "numeric", "float4", "float8"}) {
    registry.add(fmt::format("{0}(jsonb) -> {0}", type), jsonb_to_scalar);
  }
  registry.add("jsonb_pretty(jsonb) -> text", [](const Call& call) {
    std::string text;
    append_pretty_jsonb(json_argument(call, 0), text);
    return call.copy(text);
  });
}

}  // namespace sw
