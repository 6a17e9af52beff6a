// The families of SQL functions that read the catalog. Like PostgreSQL's, they give NULL for an oid
// that names nothing.
#pragma once

#include "catalog/catalog_session.h"
#include "expr/function_registry.h"
#include "system_views/catalog_names.h"

namespace sw {

// pg_relation_size() and its kin.
void register_size_functions(FunctionRegistry& registry);
// pg_get_statisticsobjdef() and its kin.
void register_extended_statistics_functions(FunctionRegistry& registry);
// pg_relation_is_updatable() and pg_column_is_updatable().
void register_updatability_functions(FunctionRegistry& registry);
// pg_get_indexdef() and the others that spell objects as SQL.
void register_definition_functions(FunctionRegistry& registry);
// pg_get_functiondef() and its kin.
void register_routine_functions(FunctionRegistry& registry);
// pg_available_extensions() and pg_describe_object().
void register_extension_functions(FunctionRegistry& registry);
// Names, visibility and comments.
void register_lookup_functions(FunctionRegistry& registry);
// has_table_privilege() and its kin.
void register_privilege_functions(FunctionRegistry& registry);

inline CatalogSession& catalog_of(const Call& call) {
  if (call.context.format.names == nullptr) throw unsupported("reading the catalog here");
  return static_cast<const CatalogNames*>(call.context.format.names)->catalog();
}

// The object of the session's database whose oid is an argument, or null.
template <typename Entry>
std::shared_ptr<const Entry> object_argument(const Call& call, std::size_t index = 0) {
  CatalogSession& catalog = catalog_of(call);
  const auto entry = catalog.latest()->find<Entry>(static_cast<Oid>(call.integer(index)));
  const bool is_elsewhere =
      entry != nullptr && entry->database != kNoOid && entry->database != catalog.database();
  return is_elsewhere ? nullptr : entry;
}

inline DatabasePtr require_database(CatalogSession& catalog, std::string_view name) {
  if (DatabasePtr database = catalog.latest()->find_database(name)) return database;
  throw SqlError(SqlState::kInvalidCatalogName,
                 fmt::format("database \"{}\" does not exist", name));
}

inline ColumnNo require_column(const Relation& relation, std::string_view name) {
  if (const std::optional<ColumnNo> column = relation.find_column(name)) return *column;
  throw SqlError(
      SqlState::kUndefinedColumn,
      fmt::format("column \"{}\" of relation \"{}\" does not exist", name, relation.name));
}

}  // namespace sw
