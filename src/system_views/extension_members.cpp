#include "system_views/extension_members.h"

#include <algorithm>

#include "catalog/catalog_session.h"
#include "expr/function_registry.h"
#include "expr/text_search/dictionary.h"
#include "index/extension_classes.h"
#include "system_views/builtin_numbers.h"
#include "system_views/catalog_names.h"
#include "system_views/routine_names.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {
namespace {

namespace member_catalog {
constexpr Oid kTypes = 1247;
constexpr Oid kFunctions = 1255;
constexpr Oid kCasts = 2605;
constexpr Oid kClasses = 2616;
constexpr Oid kOperators = 2617;
constexpr Oid kTemplates = 3764;
}  // namespace member_catalog

// The source and the target.
std::pair<const Type*, const Type*> types_of_cast(const BuiltinOid& cast) {
  const auto type_named = [](std::string_view name) {
    const Type* type = find_builtin_type(name);
    return type != nullptr ? type : find_extension_type(name);
  };
  const std::string_view text = cast.signature;
  return {type_named(text.substr(0, text.find(' '))), type_named(text.substr(text.rfind(' ') + 1))};
}

std::string describe_cast(CatalogSession& catalog, Oid oid) {
  const std::span<const BuiltinOid> casts = builtin_cast_oids();
  const auto found = std::ranges::find(casts, oid, &BuiltinOid::oid);
  if (found == casts.end()) return "";
  const auto [from, to] = types_of_cast(*found);
  return fmt::format("cast from {} to {}", visible_name_of(catalog, ColumnType{from}),
                     visible_name_of(catalog, ColumnType{to}));
}

std::string describe_operator_class(CatalogSession& catalog, Oid oid) {
  const std::vector<ListedOperatorClass>& classes = listed_operator_classes();
  const auto found = std::ranges::find(classes, oid, &ListedOperatorClass::oid);
  if (found == classes.end()) return "";
  return fmt::format("operator class {} for access method {}", visible_name_of(catalog, *found),
                     found->method);
}

std::string describe_entry(CatalogSession& catalog, Oid system_catalog, Oid oid) {
  const ObjectPtr object = catalog.latest()->find(oid);
  if (object == nullptr && catalog.snapshot()->holder_of(oid) == nullptr) return "";
  if (object == nullptr || static_cast<Oid>(object->object_class().names) != system_catalog) {
    throw unsupported("describing this kind of object");
  }
  if (object->database != kNoOid && object->database != catalog.database()) return "";
  const auto* relation = object->as<Relation>();
  return fmt::format("{} {}", to_string(object->kind),
                     relation == nullptr ? object->name : visible_name_of(catalog, *relation));
}

}  // namespace

std::vector<ExtensionMember> members_of(const Extension& extension,
                                        const FunctionRegistry& functions) {
  using namespace member_catalog;
  const auto is_member = [&](const Type* type) { return extension_of(type->oid()) == &extension; };
  std::vector<ExtensionMember> members;
  for (const Type* type : extension_types()) {
    if (is_member(type) && !type->is_array()) members.push_back({kTypes, type->oid()});
  }
  functions.for_each([&](const Function& function) {
    if (function.schema != extension.id || function.spell != nullptr) return;
    members.push_back({function.is_operator ? kOperators : kFunctions, function.oid});
  });
  for (const BuiltinOid& cast : builtin_cast_oids()) {
    const auto [from, to] = types_of_cast(cast);
    if (is_member(from) || is_member(to)) members.push_back({kCasts, cast.oid});
  }
  for (const ExtensionClass& each : extension_classes()) {
    if (each.extension == &extension) members.push_back({kClasses, each.oid});
  }
  for (const fts::DictionaryTemplate& each : fts::dictionary_templates()) {
    if (extension_of(each.oid) == &extension) members.push_back({kTemplates, each.oid});
  }
  return members;
}

std::vector<const Type*> built_in_types_of(const CatalogSession& catalog) {
  std::vector<const Type*> types(builtin_types().begin(), builtin_types().end());
  for (const Type* type : extension_types()) {
    if (schema_of(catalog, *type) != kNoOid) types.push_back(type);
  }
  return types;
}

std::string describe_object(CatalogSession& catalog, Oid system_catalog, Oid oid) {
  const auto after = [](const char* noun, const std::string& name) {
    return name.empty() ? name : noun + name;
  };
  switch (system_catalog) {
    case member_catalog::kTypes:
      return after("type ", visible_type_name(catalog, oid));
    case member_catalog::kFunctions:
      return after("function ", routine_name(catalog, type_oid::kRegprocedure, oid));
    case member_catalog::kOperators:
      return after("operator ", routine_name(catalog, type_oid::kRegoperator, oid));
    case member_catalog::kTemplates:
      for (const fts::DictionaryTemplate& each : fts::dictionary_templates()) {
        if (each.oid == oid) return fmt::format("text search template {}", each.name);
      }
      return "";
    case member_catalog::kCasts:
      return describe_cast(catalog, oid);
    case member_catalog::kClasses:
      return describe_operator_class(catalog, oid);
    default:
      return describe_entry(catalog, system_catalog, oid);
  }
}

}  // namespace sw
