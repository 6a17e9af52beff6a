// As in the standard, an exclusion constraint does not appear. Neither does NOT NULL.
#include "catalog/entries/domain_entry.h"
#include "system_views/definitions.h"
#include "system_views/relations/relations.h"

namespace sw {
namespace {

// Those whose letter in pg_constraint.contype is among `types`.
std::vector<TableConstraint> standard_constraints(const SystemRows& rows, std::string_view types) {
  std::vector<TableConstraint> found;
  for (const TablePtr& table : rows.all<TableEntry>()) {
    if (!rows.is_accessible(*table)) continue;
    for (const TableConstraint& constraint : constraints_of(rows.catalog(), table)) {
      if (types.find(constraint.type()) != std::string_view::npos) found.push_back(constraint);
    }
  }
  return found;
}

std::string_view standard_constraint_type(const TableConstraint& constraint) {
  if (constraint.index == nullptr) return constraint.check != nullptr ? "CHECK" : "FOREIGN KEY";
  return constraint.type() == 'p' ? "PRIMARY KEY" : "UNIQUE";
}

void produce_table_constraints(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const TableConstraint& constraint : standard_constraints(rows, "cfpu")) {
    const std::string& schema = rows.catalog().schema_name_of(*constraint.table);
    const bool is_unique = constraint.type() == 'u';
    rows.add(
        {{"constraint_catalog", database},
         {"constraint_schema", schema},
         {"constraint_name", constraint.name},
         {"table_catalog", database},
         {"table_schema", schema},
         {"table_name", constraint.table->name},
         {"constraint_type", standard_constraint_type(constraint)},
         {"is_deferrable", yes_or_no(constraint.is_deferrable())},
         {"initially_deferred", yes_or_no(constraint.is_initially_deferred())},
         {"nulls_distinct",
          only_if(is_unique, yes_or_no(is_unique &&
                                       !constraint.index->definition.shape.nulls_not_distinct))}});
  }
}

// From one.
std::optional<int> position_in_unique_key(const SystemRows& rows, const ForeignKey* key,
                                          std::size_t position) {
  if (key == nullptr) return std::nullopt;
  const IndexPtr index = rows.catalog().find<IndexEntry>(key->referenced_index);
  for (std::size_t i = 0; i < key->columns.size(); ++i) {
    if (index->table_column(i) == key->referenced_columns[position]) return static_cast<int>(i + 1);
  }
  return std::nullopt;
}

void produce_key_column_usage(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const TableConstraint& constraint : standard_constraints(rows, "fpu")) {
    const TableEntry& table = *constraint.table;
    const std::string& schema = rows.catalog().schema_name_of(table);
    const std::vector<ColumnNo> columns = constraint.columns();
    for (std::size_t i = 0; i < columns.size(); ++i) {
      rows.add({{"constraint_catalog", database},
                {"constraint_schema", schema},
                {"constraint_name", constraint.name},
                {"table_catalog", database},
                {"table_schema", schema},
                {"table_name", table.name},
                {"column_name", table.columns[columns[i]].name},
                {"ordinal_position", i + 1},
                {"position_in_unique_constraint",
                 position_in_unique_key(rows, constraint.foreign_key, i)}});
    }
  }
}

// A foreign key uses the columns that it refers to.
void produce_constraint_column_usage(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const TableConstraint& constraint : standard_constraints(rows, "cfpu")) {
    const ForeignKey* key = constraint.foreign_key;
    const TablePtr table =
        key == nullptr ? constraint.table : rows.catalog().find<TableEntry>(key->referenced_table);
    for (const ColumnNo column : key == nullptr ? constraint.columns() : key->referenced_columns) {
      rows.add({{"table_catalog", database},
                {"table_schema", rows.catalog().schema_name_of(*table)},
                {"table_name", table->name},
                {"column_name", table->columns[column].name},
                {"constraint_catalog", database},
                {"constraint_schema", rows.catalog().schema_name_of(*constraint.table)},
                {"constraint_name", constraint.name}});
    }
  }
}

void produce_referential_constraints(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const TableConstraint& constraint : standard_constraints(rows, "f")) {
    const ForeignKey& key = *constraint.foreign_key;
    const IndexPtr index = rows.catalog().find<IndexEntry>(key.referenced_index);
    const bool is_constraint = index->constraint_oid != kNoOid;
    rows.add({{"constraint_catalog", database},
              {"constraint_schema", rows.catalog().schema_name_of(*constraint.table)},
              {"constraint_name", constraint.name},
              {"unique_constraint_catalog", only_if(is_constraint, database)},
              {"unique_constraint_schema",
               only_if(is_constraint, rows.catalog().schema_name_of(*index))},
              {"unique_constraint_name", only_if(is_constraint, index->name)},
              {"match_option", key.match_full ? "FULL" : "NONE"},
              {"update_rule", to_string(key.on_update)},
              {"delete_rule", to_string(key.on_delete)}});
  }
}

void produce_check_constraints(SystemRows& rows) {
  const DefinitionWriter writer(rows.session(), false);
  for (const TableConstraint& constraint : standard_constraints(rows, "c")) {
    rows.add({{"constraint_catalog", rows.session().database_name()},
              {"constraint_schema", rows.catalog().schema_name_of(*constraint.table)},
              {"constraint_name", constraint.name},
              {"check_clause", writer.constraint(constraint).substr(std::size("CHECK"))}});
  }
  for (const DomainPtr& domain : rows.all<DomainEntry>()) {
    if (!rows.session().authority().owns(*domain)) continue;
    for (const CheckConstraint& check : domain->checks) {
      rows.add({{"constraint_catalog", rows.session().database_name()},
                {"constraint_schema", rows.catalog().schema_name_of(*domain)},
                {"constraint_name", check.name},
                {"check_clause", "(" + writer.domain_expression(*check.condition) + ")"}});
    }
  }
}

}  // namespace

std::vector<SystemRelation> standard_constraint_views() {
  return {
      {kNoOid, "table_constraints",
       "constraint_catalog name, constraint_schema name, constraint_name name, table_catalog name, "
       "table_schema name, table_name name, constraint_type varchar, is_deferrable varchar, "
       "initially_deferred varchar, enforced varchar = YES, nulls_distinct varchar",
       produce_table_constraints, kInformationSchemaOid},
      {kNoOid, "key_column_usage",
       "constraint_catalog name, constraint_schema name, constraint_name name, table_catalog name, "
       "table_schema name, table_name name, column_name name, ordinal_position int4, "
       "position_in_unique_constraint int4",
       produce_key_column_usage, kInformationSchemaOid},
      {kNoOid, "constraint_column_usage",
       "table_catalog name, table_schema name, table_name name, column_name name, "
       "constraint_catalog name, constraint_schema name, constraint_name name",
       produce_constraint_column_usage, kInformationSchemaOid},
      {kNoOid, "referential_constraints",
       "constraint_catalog name, constraint_schema name, constraint_name name, "
       "unique_constraint_catalog name, unique_constraint_schema name, "
       "unique_constraint_name name, match_option varchar, update_rule varchar, "
       "delete_rule varchar",
       produce_referential_constraints, kInformationSchemaOid},
      {kNoOid, "check_constraints",
       "constraint_catalog name, constraint_schema name, constraint_name name, "
       "check_clause varchar",
       produce_check_constraints, kInformationSchemaOid},
  };
}

}  // namespace sw
