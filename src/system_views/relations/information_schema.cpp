#include "system_views/catalog_numbers.h"
#include "system_views/definitions.h"
#include "system_views/relations/relations.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

std::string_view yes_or_no(bool truth) { return truth ? "YES" : "NO"; }

// Tables and views, without the temporary ones of other sessions.
std::vector<RelationPtr> standard_relations(const SystemRows& rows) {
  std::vector<RelationPtr> relations = rows.all<Relation>();
  std::erase_if(relations, [&](const RelationPtr& relation) {
    const char kind = relkind_of(*relation);
    return (kind != 'r' && kind != 'v') || !rows.session().may_access(*relation);
  });
  return relations;
}

std::vector<TableConstraint> all_constraints(const SystemRows& rows) {
  std::vector<TableConstraint> all;
  for (const TablePtr& table : rows.all<TableEntry>()) {
    const std::vector<TableConstraint> constraints = constraints_of(rows.catalog(), table);
    all.insert(all.end(), constraints.begin(), constraints.end());
  }
  return all;
}

void produce_schemata(SystemRows& rows) {
  for (const SchemaPtr& schema : rows.all<SchemaEntry>()) {
    rows.add({{"catalog_name", rows.session().database_name()},
              {"schema_name", schema->name},
              {"schema_owner", kSuperuserName}});
  }
}

void produce_standard_tables(SystemRows& rows) {
  for (const RelationPtr& relation : standard_relations(rows)) {
    std::string_view type = relkind_of(*relation) == 'v' ? "VIEW" : "BASE TABLE";
    if (relation->lifespan == Lifespan::kTemporary) type = "LOCAL TEMPORARY";
    rows.add({{"table_catalog", rows.session().database_name()},
              {"table_schema", rows.catalog().schema_name_of(*relation)},
              {"table_name", relation->name},
              {"table_type", type},
              {"is_insertable_into", yes_or_no(relation->kind == ObjectKind::kTable)}});
  }
}

// A type's modifier, as the standard describes it.
struct TypeMeasures {
  explicit TypeMeasures(ColumnType type) {
    constexpr int kModifierBias = 4;
    const int size = type.modifier - kModifierBias;
    switch (type.type->oid()) {
      case type_oid::kVarchar:
      case type_oid::kBpchar:
        length = only_if(size >= 0, size);
        break;
      case type_oid::kInt2:
      case type_oid::kInt4:
      case type_oid::kInt8:
        precision = 8 * type.type->length();
        radix = 2;
        scale = 0;
        break;
      case type_oid::kFloat4:
      case type_oid::kFloat8:
        precision = type.type == float4_type() ? 24 : 53;
        radix = 2;
        break;
      case type_oid::kNumeric:
        precision = only_if(size >= 0, size >> 16);
        radix = 10;
        scale = only_if(size >= 0, size & 0xFFFF);
        break;
      case type_oid::kDate:
        fractional_digits = 0;
        break;
      case type_oid::kTime:
      case type_oid::kTimestamp:
      case type_oid::kTimestamptz:
        fractional_digits = type.modifier < 0 ? 6 : type.modifier;
        break;
      default:
        break;
    }
  }

  std::optional<int> length;
  std::optional<int> precision;
  std::optional<int> radix;
  std::optional<int> scale;
  std::optional<int> fractional_digits;
};

void add_standard_column(SystemRows& rows, const DefinitionWriter& writer, const Relation& relation,
                         ColumnNo number) {
  const Column& column = relation.columns[number];
  const Type& type = *column.type.type;
  const TypeMeasures measures(column.type);
  const ExprPtr shown = shown_default_of(column);
  const std::string text = shown == nullptr ? "" : writer.expression(*shown, relation);
  const bool is_generated = column.generated != nullptr;
  const bool is_identity = column.identity != Column::Identity::kNone;
  const bool is_always = column.identity == Column::Identity::kAlways;
  rows.add({{"table_catalog", rows.session().database_name()},
            {"table_schema", rows.catalog().schema_name_of(relation)},
            {"table_name", relation.name},
            {"column_name", column.name},
            {"ordinal_position", number + 1},
            {"column_default", only_if(shown != nullptr && !is_generated, text)},
            {"is_nullable", yes_or_no(!column.not_null)},
            {"data_type", type.is_array() ? "ARRAY" : type.display_name()},
            {"character_maximum_length", measures.length},
            {"numeric_precision", measures.precision},
            {"numeric_precision_radix", measures.radix},
            {"numeric_scale", measures.scale},
            {"datetime_precision", measures.fractional_digits},
            {"udt_catalog", rows.session().database_name()},
            {"udt_name", type.name()},
            {"is_identity", yes_or_no(is_identity)},
            {"identity_generation", only_if(is_identity, is_always ? "ALWAYS" : "BY DEFAULT")},
            {"is_generated", is_generated ? "ALWAYS" : "NEVER"},
            {"generation_expression", only_if(is_generated, text)},
            {"is_updatable", yes_or_no(relation.kind == ObjectKind::kTable)}});
}

void produce_standard_columns(SystemRows& rows) {
  const DefinitionWriter writer(rows.session(), false);
  for (const RelationPtr& relation : standard_relations(rows)) {
    for (const ColumnNo number : relation->live_columns()) {
      add_standard_column(rows, writer, *relation, number);
    }
  }
}

std::string_view standard_constraint_type(const TableConstraint& constraint) {
  if (constraint.index == nullptr) return constraint.check != nullptr ? "CHECK" : "FOREIGN KEY";
  return constraint.type() == 'p' ? "PRIMARY KEY" : "UNIQUE";
}

void produce_table_constraints(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const TableConstraint& constraint : all_constraints(rows)) {
    const std::string& schema = rows.catalog().schema_name_of(*constraint.table);
    const ForeignKey* key = constraint.foreign_key;
    rows.add({{"constraint_catalog", database},
              {"constraint_schema", schema},
              {"constraint_name", constraint.name},
              {"table_catalog", database},
              {"table_schema", schema},
              {"table_name", constraint.table->name},
              {"constraint_type", standard_constraint_type(constraint)},
              {"is_deferrable", yes_or_no(key != nullptr && key->is_deferrable)},
              {"initially_deferred", yes_or_no(key != nullptr && key->is_initially_deferred)}});
  }
}

void produce_key_column_usage(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const TableConstraint& constraint : all_constraints(rows)) {
    if (constraint.check != nullptr) continue;
    const TableEntry& table = *constraint.table;
    const std::string& schema = rows.catalog().schema_name_of(table);
    int position = 0;
    for (const ColumnNo column : constraint.columns()) {
      rows.add({{"constraint_catalog", database},
                {"constraint_schema", schema},
                {"constraint_name", constraint.name},
                {"table_catalog", database},
                {"table_schema", schema},
                {"table_name", table.name},
                {"column_name", table.columns[column].name},
                {"ordinal_position", ++position}});
    }
  }
}

}  // namespace

std::vector<SystemRelation> information_schema_views() {
  return {
      {kNoOid, "schemata", "catalog_name name, schema_name name, schema_owner name",
       produce_schemata, kInformationSchemaOid},
      {kNoOid, "tables",
       "table_catalog name, table_schema name, table_name name, table_type varchar, "
       "is_insertable_into varchar, is_typed varchar = NO",
       produce_standard_tables, kInformationSchemaOid},
      {kNoOid, "columns",
       "table_catalog name, table_schema name, table_name name, column_name name, "
       "ordinal_position int4, column_default varchar, is_nullable varchar, data_type varchar, "
       "character_maximum_length int4, numeric_precision int4, numeric_precision_radix int4, "
       "numeric_scale int4, datetime_precision int4, collation_name name, domain_name name, "
       "udt_catalog name, udt_schema name = pg_catalog, udt_name name, is_identity varchar, "
       "identity_generation varchar, is_generated varchar, generation_expression varchar, "
       "is_updatable varchar",
       produce_standard_columns, kInformationSchemaOid},
      {kNoOid, "table_constraints",
       "constraint_catalog name, constraint_schema name, constraint_name name, table_catalog name, "
       "table_schema name, table_name name, constraint_type varchar, is_deferrable varchar, "
       "initially_deferred varchar, enforced varchar = YES",
       produce_table_constraints, kInformationSchemaOid},
      {kNoOid, "key_column_usage",
       "constraint_catalog name, constraint_schema name, constraint_name name, table_catalog name, "
       "table_schema name, table_name name, column_name name, ordinal_position int4",
       produce_key_column_usage, kInformationSchemaOid},
  };
}

}  // namespace sw
