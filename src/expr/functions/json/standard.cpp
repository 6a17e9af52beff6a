// What JSON_OBJECT, JSON_ARRAY, JSON_SERIALIZE and IS JSON are bound to: a function for each choice
// of clauses, which prints itself in that syntax. A call's own type says what it is to return. The
// aggregates are in building.cpp, since PostgreSQL 18 gives them ordinary names.
#include <array>
#include <cstdint>

#include <fmt/format.h>

#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "expr/functions/json/builder.h"

namespace sw {
namespace {

using ArgumentTexts = std::span<const std::string>;

template <JsonRules kRules>
std::string spell_json_object(ArgumentTexts arguments, std::string_view type) {
  std::string text = "JSON_OBJECT(";
  for (std::size_t i = 0; i + 1 < arguments.size(); i += 2) {
    text += fmt::format("{}{} : {}", i == 0 ? "" : ", ", arguments[i], arguments[i + 1]);
  }
  if (kRules.skips_nulls) text += " ABSENT ON NULL";
  if (kRules.has_unique_keys) text += " WITH UNIQUE KEYS";
  return fmt::format("{} RETURNING {})", text, type);
}

template <JsonRules kRules>
std::string spell_json_array(ArgumentTexts arguments, std::string_view type) {
  return fmt::format("JSON_ARRAY({}{} RETURNING {})", fmt::join(arguments, ", "),
                     kRules.skips_nulls ? "" : " NULL ON NULL", type);
}

void add_json_constructor(FunctionRegistry& registry, std::string_view name, ScalarFunction build,
                          CallSpeller spell) {
  Function& function =
      registry.add(fmt::format("sql_json_{}(any) -> json", name), build).non_strict().variadic();
  function.stable().is_stable_by_casts = true;
  function.spell = spell;
}

template <JsonRules kRules>
void add_json_object_constructor(FunctionRegistry& registry) {
  add_json_constructor(registry, "object" + kRules.name_suffix(), build_json_object<kRules>,
                       spell_json_object<kRules>);
}

template <JsonRules kRules>
void add_json_array_constructor(FunctionRegistry& registry) {
  add_json_constructor(registry, "array" + kRules.name_suffix(), build_json_array<kRules>,
                       spell_json_array<kRules>);
}

Value serialize_json_value(const Call& call) {
  const std::string text = to_text(call.type(0), call[0], call.context.format);
  if (call.result_type().oid() == type_oid::kBytea) return call.copy(text);
  return parse_text_as(call.expr.type, text, call.context.format, call.arena())
      .copy_to(call.arena());
}

std::string spell_json_serialize(ArgumentTexts arguments, std::string_view type) {
  return fmt::format("JSON_SERIALIZE({} RETURNING {})", arguments.front(), type);
}

enum class JsonItem : std::uint8_t { kValue, kScalar, kArray, kObject };

template <JsonItem kItem, bool kHasUniqueKeys>
Value is_json_item(const Call& call) {
  // A jsonb value is valid, and has no duplicate keys left.
  const std::optional<JsonKind> kind = call.type(0).oid() == type_oid::kJsonb
                                           ? json_argument(call, 0).kind()
                                           : classify_json(call.bytes(0), kHasUniqueKeys);
  if (!kind) return Value::from_bool(false);
  const JsonItem item = kind == JsonKind::kObject  ? JsonItem::kObject
                        : kind == JsonKind::kArray ? JsonItem::kArray
                                                   : JsonItem::kScalar;
  return Value::from_bool(kItem == JsonItem::kValue || kItem == item);
}

template <JsonItem kItem, bool kHasUniqueKeys>
std::string spell_json_predicate(ArgumentTexts arguments, std::string_view /*type*/) {
  constexpr std::array kWords{"", " SCALAR", " ARRAY", " OBJECT"};
  return fmt::format("({} IS JSON{}{})", arguments.front(), kWords[static_cast<std::size_t>(kItem)],
                     kHasUniqueKeys ? " WITH UNIQUE KEYS" : "");
}

template <JsonItem kItem>
void add_json_predicates(FunctionRegistry& registry, std::string_view item) {
  registry.add(fmt::format("sql_is_json_{}(any) -> bool", item), is_json_item<kItem, false>).spell =
      spell_json_predicate<kItem, false>;
  registry.add(fmt::format("sql_is_json_{}_unique(any) -> bool", item), is_json_item<kItem, true>)
      .spell = spell_json_predicate<kItem, true>;
}

}  // namespace

void add_standard_json_functions(FunctionRegistry& registry) {
  add_json_object_constructor<JsonRules{}>(registry);
  add_json_object_constructor<kStrictJson>(registry);
  add_json_object_constructor<kUniqueJson>(registry);
  add_json_object_constructor<kUniqueStrictJson>(registry);
  add_json_array_constructor<JsonRules{}>(registry);
  add_json_array_constructor<kStrictJson>(registry);
  registry.add("sql_json_serialize(any) -> text", serialize_json_value).spell =
      spell_json_serialize;
  add_json_predicates<JsonItem::kValue>(registry, "value");
  add_json_predicates<JsonItem::kScalar>(registry, "scalar");
  add_json_predicates<JsonItem::kArray>(registry, "array");
  add_json_predicates<JsonItem::kObject>(registry, "object");
}

}  // namespace sw
