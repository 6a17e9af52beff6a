#include "system_views/catalog_names.h"

#include "binder/binder.h"
#include "catalog/catalog_session.h"
#include "catalog/identifier_list.h"
#include "parser/ast/names.h"
#include "parser/parser.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw {
namespace {

std::vector<std::string> split_dotted_name(std::string_view text, std::size_t max_parts) {
  auto parts = split_identifiers(text, '.');
  if (!parts || parts->empty() || parts->size() > max_parts) {
    throw SqlError(SqlState::kInvalidName, "invalid name syntax");
  }
  return std::move(*parts);
}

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
  return bind_type_name(name, {catalog, catalog.catalog().functions(), {}}).type->oid();
}

Oid find_regnamespace(CatalogSession& catalog, std::string_view text) {
  const std::string name = split_dotted_name(text, 1).front();
  if (const SchemaPtr schema = catalog.find_schema(name)) return schema->oid;
  throw SqlError(SqlState::kInvalidSchemaName, fmt::format("schema \"{}\" does not exist", name));
}

Oid find_regrole(std::string_view text) {
  const std::string name = split_dotted_name(text, 1).front();
  if (name == kSuperuserName) return kSuperuserOid;
  throw SqlError(SqlState::kUndefinedObject, fmt::format("role \"{}\" does not exist", name));
}

}  // namespace

std::string visible_name_of(CatalogSession& catalog, const Relation& relation) {
  std::string name = quote_identifier(relation.name);
  if (catalog.is_visible(relation)) return name;
  const SchemaPtr schema = catalog.latest()->find<SchemaEntry>(relation.parent);
  return schema == nullptr ? name : quote_identifier(schema->name) + "." + name;
}

Oid CatalogNames::find_object(Oid reg_type, std::string_view name) const {
  switch (reg_type) {
    case type_oid::kRegclass:
      return find_regclass(catalog_, name);
    case type_oid::kRegtype:
      return find_regtype(catalog_, name);
    case type_oid::kRegnamespace:
      return find_regnamespace(catalog_, name);
    case type_oid::kRegrole:
      return find_regrole(name);
    default:
      throw unsupported("looking up a function or an operator by name");
  }
}

std::string CatalogNames::object_name(Oid reg_type, Oid object) const {
  if (reg_type == type_oid::kRegtype) {
    const Type* type = find_builtin_type(object);
    return type == nullptr ? "" : type->display_name();
  }
  if (reg_type == type_oid::kRegrole)
    return std::string(object == kSuperuserOid ? kSuperuserName : "");

  const ObjectPtr found = catalog_.latest()->find(object);
  if (found == nullptr || (found->database != kNoOid && found->database != catalog_.database())) {
    return "";
  }
  if (reg_type == type_oid::kRegclass && found->as<Relation>() != nullptr) {
    return visible_name_of(catalog_, *found->as<Relation>());
  }
  const bool is_schema = reg_type == type_oid::kRegnamespace && found->kind == ObjectKind::kSchema;
  return is_schema ? quote_identifier(found->name) : "";
}

}  // namespace sw
