#include "system_views/system_keys.h"

#include <algorithm>
#include <charconv>

#include "system_views/definitions.h"

namespace sw {
namespace {

using Objects = std::vector<ObjectPtr>;

void add_all(Objects& objects, const Objects& more) {
  objects.insert(objects.end(), more.begin(), more.end());
}

// The object, or whatever holds the part that has this oid.
Objects by_oid(const CatalogSnapshot& catalog, Oid /*database*/, Value value) {
  const auto oid = static_cast<Oid>(value.as_int());
  if (ObjectPtr object = catalog.find(oid)) return {std::move(object)};
  Objects holders = catalog.dependents_of(oid);
  // The constraint that an index or a trigger enforces is listed with its table.
  if (TablePtr table = table_of_constraint(catalog, oid)) holders.push_back(std::move(table));
  return holders;
}

// For a column that holds zero where it does not apply.
Objects by_oid_or_zero(const CatalogSnapshot& catalog, Oid database, Value value) {
  return value.as_int() == kNoOid ? catalog.objects_in(database) : by_oid(catalog, database, value);
}

// The relations and types that have this name in any schema.
Objects by_name(const CatalogSnapshot& catalog, Oid database, Value value) {
  std::vector<Oid> schemas{kSystemSchemaOid, kInformationSchemaOid};
  for (const ObjectPtr& schema : catalog.dependents_of(database, ObjectKind::kSchema)) {
    schemas.push_back(schema->oid);
  }
  Objects found;
  for (const Oid schema : schemas) {
    for (const NameSpace names : {NameSpace::kRelations, NameSpace::kTypes}) {
      ObjectPtr object = catalog.find_named(names, schema, value.as_bytes());
      if (object != nullptr) found.push_back(std::move(object));
    }
  }
  return found;
}

Objects by_type_name(const CatalogSnapshot& catalog, Oid database, Value value) {
  Objects found = by_name(catalog, database, value);
  // That of an array is its elements' name or oid behind an underscore.
  if (const std::string_view name = value.as_bytes(); name.starts_with('_')) {
    add_all(found, by_name(catalog, database, Value::from_bytes(name.substr(1))));
    Oid oid = kNoOid;
    std::from_chars(name.data() + 1, name.data() + name.size(), oid);
    const ObjectPtr numbered = catalog.find(oid);
    if (numbered != nullptr && numbered->database == database) found.push_back(numbered);
  }
  return found;
}

Objects by_schema_name(const CatalogSnapshot& catalog, Oid database, Value value) {
  ObjectPtr schema = catalog.find_schema(database, value.as_bytes());
  return schema == nullptr ? Objects() : Objects{std::move(schema)};
}

Objects with_statistics(const CatalogSnapshot& catalog, Oid database, Value value) {
  Objects found;
  for (const ObjectPtr& table : by_name(catalog, database, value)) {
    if (ObjectPtr statistics = catalog.statistics_of(table->oid))
      found.push_back(std::move(statistics));
  }
  return found;
}

template <SystemKey::Finder kFind>
Objects with_dependents(const CatalogSnapshot& catalog, Oid database, Value value) {
  const Objects referenced = kFind(catalog, database, value);
  Objects found = referenced;
  for (const ObjectPtr& object : referenced) {
    // The catalog keeps no list of a schema's members, or of an extension's users in one database.
    if (object->kind == ObjectKind::kSchema || object->kind == ObjectKind::kExtension)
      return catalog.objects_in(database);
    add_all(found, catalog.dependents_of(object->oid));
  }
  return found;
}

constexpr SystemKey kSystemKeys[] = {
    {"pg_namespace", "oid", by_oid},
    {"pg_namespace", "nspname", by_schema_name},
    {"pg_class", "oid", by_oid},
    {"pg_class", "reltype", by_oid_or_zero},
    {"pg_class", "relname", by_name},
    {"pg_attribute", "attrelid", by_oid},
    {"pg_attrdef", "oid", by_oid},
    {"pg_attrdef", "adrelid", by_oid},
    {"pg_index", "indexrelid", by_oid},
    {"pg_index", "indrelid", with_dependents<by_oid>},
    {"pg_proc", "oid", by_oid},
    {"pg_aggregate", "aggfnoid", by_oid},
    {"pg_sequence", "seqrelid", by_oid},
    {"pg_rewrite", "oid", by_oid},
    {"pg_rewrite", "ev_class", by_oid},
    {"pg_constraint", "oid", by_oid},
    {"pg_constraint", "conrelid", by_oid_or_zero},
    {"pg_constraint", "confrelid", with_dependents<by_oid_or_zero>},
    {"pg_constraint", "contypid", by_oid_or_zero},
    {"pg_trigger", "oid", by_oid},
    {"pg_trigger", "tgrelid", with_dependents<by_oid>},
    {"pg_depend", "objid", by_oid},
    {"pg_depend", "refobjid", with_dependents<by_oid>},
    {"pg_description", "objoid", by_oid},
    {"pg_type", "oid", by_oid},
    {"pg_type", "typname", by_type_name},
    {"pg_enum", "enumtypid", by_oid},
    {"pg_database", "oid", by_oid},
    {"pg_roles", "oid", by_oid},
    {"pg_authid", "oid", by_oid},
    {"pg_shdescription", "objoid", by_oid},
    {"pg_extension", "oid", by_oid},
    {"pg_default_acl", "oid", by_oid},
    {"pg_tables", "tablename", by_name},
    {"pg_views", "viewname", by_name},
    {"pg_matviews", "matviewname", by_name},
    {"pg_statistic_ext", "oid", by_oid},
    {"pg_statistic_ext", "stxrelid", with_dependents<by_oid>},
    {"pg_sequences", "sequencename", by_name},
    {"pg_indexes", "indexname", by_name},
    {"pg_indexes", "tablename", with_dependents<by_name>},
    {"pg_stats", "tablename", with_statistics},
    {"pg_stat_user_tables", "relid", by_oid},
    {"pg_stat_user_tables", "relname", by_name},
    {"pg_stat_all_tables", "relid", by_oid},
    {"pg_stat_all_tables", "relname", by_name},
    {"pg_statio_all_tables", "relid", by_oid},
    {"pg_statio_all_tables", "relname", by_name},
    {"pg_stat_user_indexes", "indexrelid", by_oid},
    {"pg_stat_user_indexes", "indexrelname", by_name},
    {"pg_stat_user_indexes", "relid", with_dependents<by_oid>},
    {"pg_stat_user_indexes", "relname", with_dependents<by_name>},
    {"pg_stat_all_indexes", "indexrelid", by_oid},
    {"pg_stat_all_indexes", "indexrelname", by_name},
    {"pg_stat_all_indexes", "relid", with_dependents<by_oid>},
    {"pg_stat_all_indexes", "relname", with_dependents<by_name>},
    {"tables", "table_name", by_name},
    {"columns", "table_name", by_name},
    {"views", "table_name", by_name},
    {"table_privileges", "table_name", by_name},
    {"role_table_grants", "table_name", by_name},
    {"triggers", "event_object_table", by_name},
    {"table_constraints", "table_name", by_name},
    {"key_column_usage", "table_name", by_name},
    {"constraint_column_usage", "table_name", with_dependents<by_name>},
    {"sequences", "sequence_name", by_name},
    {"schemata", "schema_name", by_schema_name},
};

}  // namespace

std::vector<ObjectPtr> SystemKey::objects_for(const CatalogSnapshot& catalog, Oid database,
                                              Value value) const {
  Objects objects = find(catalog, database, value);
  std::erase_if(objects, [&](const ObjectPtr& object) {
    return object->database != database && object->database != kNoOid;
  });
  std::ranges::sort(objects, {}, &CatalogObject::oid);
  objects.erase(std::unique(objects.begin(), objects.end()), objects.end());
  return objects;
}

std::span<const SystemKey> system_keys() { return kSystemKeys; }

}  // namespace sw
