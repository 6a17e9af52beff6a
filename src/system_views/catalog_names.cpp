#include "system_views/catalog_names.h"

#include <algorithm>

#include "binder/binder.h"
#include "catalog/catalog_session.h"
#include "catalog/entries/domain_entry.h"
#include "catalog/entries/enum_entry.h"
#include "catalog/extensions.h"
#include "catalog/identifier_list.h"
#include "catalog/user_types.h"
#include "expr/regex/regex.h"
#include "parser/ast/names.h"
#include "parser/parser.h"
#include "rewrite/view_expansion.h"
#include "system_views/routine_names.h"
#include "system_views/search_names.h"
#include "txn/transaction.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {
namespace {

Oid find_regclass(CatalogSession& catalog, std::string_view text) {
  const std::vector<std::string> parts = split_dotted_name(text, 3);
  if (parts.size() == 3 && parts.front() != catalog.database_name()) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("cross-database references are not implemented: \"{}\"", text));
  }
  const std::string schema = parts.size() > 1 ? parts.end()[-2] : "";
  if (const RelationPtr relation = catalog.peek_relation({schema, parts.back()}))
    return relation->oid;
  if (!schema.empty() && catalog.find_schema(schema) == nullptr) {
    throw SqlError(SqlState::kInvalidSchemaName,
                   fmt::format("schema \"{}\" does not exist", schema));
  }
  throw SqlError(SqlState::kUndefinedTable,
                 fmt::format("relation \"{}{}{}\" does not exist", schema,
                             schema.empty() ? "" : ".", parts.back()));
}

Oid find_regtype(CatalogSession& catalog, std::string_view text) {
  ast::TypeName name = parse_type_name(text);
  name.name.offset = -1;
  return as_declared(
             bind_type_name(name, {catalog, catalog.catalog().functions(), query_rewriter(), {}}))
      .type->oid();
}

Oid find_regnamespace(CatalogSession& catalog, std::string_view text) {
  const std::string name = split_dotted_name(text, 1).front();
  if (const SchemaPtr schema = catalog.find_schema(name)) return schema->oid;
  throw SqlError(SqlState::kInvalidSchemaName, fmt::format("schema \"{}\" does not exist", name));
}

Oid find_regrole(CatalogSession& catalog, std::string_view text) {
  const std::string name = split_dotted_name(text, 1).front();
  if (const RolePtr role = catalog.latest()->find_role(name)) return role->oid;
  throw SqlError(SqlState::kUndefinedObject, fmt::format("role \"{}\" does not exist", name));
}

}  // namespace

std::string qualified_name_of(const CatalogSnapshot& catalog, const CatalogObject& object) {
  return quote_identifier(catalog.schema_name_of(object)) + "." + quote_identifier(object.name);
}

std::string visible_name_of(CatalogSession& catalog, ColumnType type) {
  type = as_declared(type);
  const Extension* extension = extension_of(type.type->oid());
  if (extension != nullptr && !is_visible_member(catalog, *type.type)) {
    return in_schema_of(catalog, *extension, display_name(type));
  }
  const Oid defining_object = defining_object_of(type.type);
  if (defining_object == kNoOid) return display_name(type);
  const CatalogSnapshotPtr snapshot = catalog.latest();
  const ObjectPtr entry = snapshot->find(defining_object);
  if (entry == nullptr) return display_name(type);
  const std::string name = catalog.is_visible(*entry) ? quote_identifier(entry->name)
                                                      : qualified_name_of(*snapshot, *entry);
  return type.type->is_array() ? name + "[]" : name;
}

std::string visible_name_of(CatalogSession& catalog, const Relation& relation) {
  std::string name = quote_identifier(relation.name);
  if (catalog.is_visible(relation)) return name;
  const SchemaPtr schema = catalog.latest()->find<SchemaEntry>(relation.parent);
  return schema == nullptr ? name : quote_identifier(schema->name) + "." + name;
}

std::string visible_type_name(CatalogSession& catalog, Oid oid) {
  const Type* type = catalog.find_type(oid);
  return type == nullptr ? "" : visible_name_of(catalog, ColumnType{type});
}

void CatalogNames::check_regex(std::string_view pattern) const {
  regex::cached_regex(pattern, {}, &catalog_.transaction().interrupt());
}

Oid CatalogNames::find_object(Oid reg_type, std::string_view name) const {
  switch (reg_type) {
    case type_oid::kRegclass:
      return find_regclass(catalog_, name);
    case type_oid::kRegtype:
      return find_regtype(catalog_, name);
    case type_oid::kRegnamespace:
      return find_regnamespace(catalog_, name);
    case type_oid::kRegconfig:
    case type_oid::kRegdictionary:
      return require_search_object(catalog_, reg_type, name)->oid;
    case type_oid::kRegrole:
      return find_regrole(catalog_, name);
    default:
      return find_routine(catalog_, reg_type, name);
  }
}

std::string CatalogNames::object_name(Oid reg_type, Oid object) const {
  if (reg_type == type_oid::kRegtype) return visible_type_name(catalog_, object);
  if (names_routines(reg_type)) return routine_name(catalog_, reg_type, object);

  const ObjectPtr found = catalog_.latest()->find(object);
  if (found == nullptr || (found->database != kNoOid && found->database != catalog_.database())) {
    return "";
  }
  if (reg_type == type_oid::kRegclass && found->as<Relation>() != nullptr) {
    return visible_name_of(catalog_, *found->as<Relation>());
  }
  if (names_search_objects(reg_type)) return search_object_name(catalog_, reg_type, *found);
  const bool is_schema = reg_type == type_oid::kRegnamespace && found->kind == ObjectKind::kSchema;
  const bool is_role = reg_type == type_oid::kRegrole && found->kind == ObjectKind::kRole;
  return is_schema || is_role ? quote_identifier(found->name) : "";
}

std::shared_ptr<const EnumDefinition> CatalogNames::enum_definition(Oid type) const {
  // The row may be newer than the statement, as one that READ COMMITTED rechecks is.
  const EnumPtr entry = entry_cast<EnumEntry>(catalog_.peek_latest(type));
  return entry == nullptr ? nullptr : entry->definition;
}

std::shared_ptr<const DomainRules> CatalogNames::domain_rules(Oid type) const {
  const DomainPtr entry = entry_cast<DomainEntry>(catalog_.peek_latest(type));
  return entry == nullptr ? nullptr : entry->rules;
}

void CatalogNames::check_domain(const Type& domain, Value value, Arena& arena) const {
  EvalContext context =
      eval_context_ ? eval_context_()
                    : EvalContext{.format = {.settings = &catalog_.settings(), .names = this}};
  context.arena = &arena;
  sw::check_domain(domain, value, context);
}

}  // namespace sw
