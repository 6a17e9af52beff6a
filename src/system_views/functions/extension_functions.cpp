// What psql calls to list extensions and their members.
#include <algorithm>

#include "expr/functions/listed_rows.h"
#include "system_views/builtin_numbers.h"
#include "system_views/extension_members.h"
#include "system_views/functions/functions.h"

namespace sw {
namespace {

std::vector<Value> list_available_extensions(const Call& /*call*/, Arena& /*arena*/) {
  std::vector<Value> cells;
  for (const Extension& extension : available_extensions()) {
    for (const Bytes text : {extension.name, extension.default_version(), extension.comment}) {
      cells.push_back(Value::from_bytes(text));
    }
  }
  return cells;
}

Value pg_describe_object(const Call& call) {
  const std::string whole = describe_object(catalog_of(call), static_cast<Oid>(call.integer(0)),
                                            static_cast<Oid>(call.integer(1)));
  if (whole.empty()) return {};
  const std::int64_t column = call.integer(2);
  const RelationPtr relation = object_argument<Relation>(call, 1);
  if (column == 0 || relation == nullptr) return call.copy(whole);
  if (column < 0 || column > std::ssize(relation->columns)) return {};
  return call.copy(fmt::format("column {} of {}", relation->columns[column - 1].name, whole));
}

Value operator_class_is_visible(const Call& call) {
  const std::vector<ListedOperatorClass>& classes = listed_operator_classes();
  const auto found =
      std::ranges::find(classes, static_cast<Oid>(call.integer(0)), &ListedOperatorClass::oid);
  if (found == classes.end()) return {};
  return Value::from_bool(found->extension == nullptr ||
                          is_on_search_path(catalog_of(call), *found->extension));
}

}  // namespace

void register_extension_functions(FunctionRegistry& registry) {
  registry
      .add_set_returning(
          "pg_available_extensions() -> name name, default_version text, comment text",
          listed_rows<list_available_extensions>)
      .stable();
  registry.add("pg_describe_object(oid, oid, int4) -> text", pg_describe_object).stable();
  registry.add("pg_opclass_is_visible(oid) -> bool", operator_class_is_visible).stable();
}

}  // namespace sw
