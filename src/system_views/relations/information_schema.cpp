#include <algorithm>

#include "catalog/collations.h"
#include "catalog/entries/domain_entry.h"
#include "catalog/extensions.h"
#include "catalog/stored_expression.h"
#include "catalog/triggers.h"
#include "catalog/user_types.h"
#include "catalog/view_updatability.h"
#include "system_views/catalog_numbers.h"
#include "system_views/definitions.h"
#include "system_views/relations/relations.h"
#include "system_views/relations/standard_types.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

// Tables and views.
std::vector<RelationPtr> standard_relations(const SystemRows& rows) {
  std::vector<RelationPtr> relations = rows.all<Relation>();
  std::erase_if(relations, [&](const RelationPtr& relation) {
    const char kind = relkind_of(*relation);
    return (kind != 'r' && kind != 'v') || !rows.is_accessible(*relation);
  });
  return relations;
}

constexpr Privileges kUpdateAndDelete = privilege::kUpdate | privilege::kDelete;

std::string_view allows_writes(const SystemRows& rows, Privileges writes, const Relation& relation,
                               std::optional<ColumnNo> column = {}) {
  return yes_or_no((possible_writes(relation, rows.catalog(), column) & writes) == writes);
}

void produce_schemata(SystemRows& rows) {
  for (const SchemaPtr& schema : rows.all<SchemaEntry>()) {
    if (!rows.may(privilege::kUsage | privilege::kCreate, *schema)) continue;
    rows.add({{"catalog_name", rows.session().database_name()},
              {"schema_name", schema->name},
              {"schema_owner", rows.owner_name_of(*schema)}});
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
              {"is_insertable_into", allows_writes(rows, privilege::kInsert, *relation)}});
  }
}

// A type's modifier, as the standard describes it.
struct TypeMeasures {
  explicit TypeMeasures(ColumnType type) {
    constexpr int kModifierBias = 4;
    constexpr int kMaxCharacterBytes = 4;
    constexpr int kMaxStringBytes = 1 << 30;
    const int size = type.modifier - kModifierBias;
    switch (type.type->oid()) {
      case type_oid::kText:
      case type_oid::kVarchar:
      case type_oid::kBpchar:
        length = only_if(size >= 0, size);
        octets = length ? *length * kMaxCharacterBytes : kMaxStringBytes;
        break;
      case type_oid::kBit:
      case type_oid::kVarbit:
        length = only_if(type.modifier >= 0, type.modifier);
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
      case type_oid::kTimetz:
      case type_oid::kTimestamp:
      case type_oid::kTimestamptz:
        fractional_digits = type.modifier < 0 ? 6 : type.modifier;
        break;
      case type_oid::kInterval:
        // The low half is the precision, or all ones for none. The high half lists the fields.
        fractional_digits = std::min(type.modifier & 0xFFFF, 6);
        break;
      default:
        break;
    }
  }

  std::optional<int> length;
  std::optional<int> octets;
  std::optional<int> precision;
  std::optional<int> radix;
  std::optional<int> scale;
  std::optional<int> fractional_digits;
};

// Null unless it is an identity column.
SequencePtr identity_sequence_of(const CatalogSnapshot& catalog, const Relation& relation,
                                 ColumnNo column) {
  if (relation.columns[column].identity == Column::Identity::kNone) return nullptr;
  for (const ObjectPtr& dependent : catalog.dependents_of(relation.oid)) {
    SequencePtr sequence = entry_cast<SequenceEntry>(dependent);
    if (sequence != nullptr && sequence->owning_column == column) return sequence;
  }
  return nullptr;
}

void add_standard_column(SystemRows& rows, const DefinitionWriter& writer, const Relation& relation,
                         ColumnNo number) {
  const Column& column = relation.columns[number];
  const Type& type = *column.type.type;
  const TypeMeasures measures(column.type);
  const DomainPtr domain = domain_of(column.type, rows.catalog());
  const Type& shown_type = *as_declared(domain == nullptr ? column.type : domain->base).type;
  const ObjectPtr user_type = rows.catalog().find(defining_object_of(&shown_type));
  const ExprPtr shown = shown_default_of(column);
  const std::string text = shown == nullptr ? "" : writer.expression(*shown, relation);
  const Oid collation = collation_of(column, type, rows.catalog());
  const bool is_collated = collation == kCCollationOid || collation == kPosixCollationOid;
  const bool is_generated = column.generated != nullptr;
  const SequencePtr sequence = identity_sequence_of(rows.catalog(), relation, number);
  const bool is_identity = sequence != nullptr;
  const SequenceOptions identity = is_identity ? sequence->options : SequenceOptions();
  const bool is_always = column.identity == Column::Identity::kAlways;
  rows.add({{"table_catalog", rows.session().database_name()},
            {"table_schema", rows.catalog().schema_name_of(relation)},
            {"table_name", relation.name},
            {"column_name", column.name},
            {"ordinal_position", number + 1},
            {"column_default", only_if(shown != nullptr && !is_generated, text)},
            {"is_nullable", yes_or_no(!column.not_null && !(domain && domain->not_null))},
            {"data_type", standard_type_name(shown_type)},
            {"character_maximum_length", measures.length},
            {"character_octet_length", measures.octets},
            {"numeric_precision", measures.precision},
            {"numeric_precision_radix", measures.radix},
            {"numeric_scale", measures.scale},
            {"datetime_precision", measures.fractional_digits},
            {"collation_catalog", only_if(is_collated, rows.session().database_name())},
            {"collation_schema", only_if(is_collated, "pg_catalog")},
            {"collation_name", only_if(is_collated, collation == kCCollationOid ? "C" : "POSIX")},
            {"domain_catalog", only_if(domain != nullptr, rows.session().database_name())},
            {"domain_schema",
             domain ? Value::from_bytes(rows.catalog().schema_name_of(*domain)) : Value()},
            {"domain_name", domain ? Value::from_bytes(domain->name) : Value()},
            {"udt_catalog", rows.session().database_name()},
            {"udt_schema", rows.catalog()
                               .find(user_type == nullptr ? schema_of(rows.session(), shown_type)
                                                          : user_type->parent)
                               ->name},
            {"udt_name", typname_of(shown_type, user_type.get(), rows.catalog())},
            {"dtd_identifier", std::to_string(number + 1)},
            {"is_identity", yes_or_no(is_identity)},
            {"identity_generation", only_if(is_identity, is_always ? "ALWAYS" : "BY DEFAULT")},
            {"identity_start", only_if(is_identity, std::to_string(identity.start))},
            {"identity_increment", only_if(is_identity, std::to_string(identity.increment))},
            {"identity_maximum", only_if(is_identity, std::to_string(identity.max))},
            {"identity_minimum", only_if(is_identity, std::to_string(identity.min))},
            {"identity_cycle", yes_or_no(is_identity && identity.cycle)},
            {"is_generated", is_generated ? "ALWAYS" : "NEVER"},
            {"generation_expression", only_if(is_generated, text)},
            {"is_updatable", allows_writes(rows, kUpdateAndDelete, relation, number)}});
}

void produce_standard_columns(SystemRows& rows) {
  const DefinitionWriter writer(rows.session(), false);
  for (const RelationPtr& relation : standard_relations(rows)) {
    for (const ColumnNo number : relation->live_columns()) {
      add_standard_column(rows, writer, *relation, number);
    }
  }
}

void produce_standard_views(SystemRows& rows) {
  static constexpr std::string_view kCheckOptions[] = {"NONE", "LOCAL", "CASCADED"};
  const DefinitionWriter writer(rows.session(), false);
  for (const ViewPtr& view : rows.all<ViewEntry>()) {
    if (!rows.is_accessible(*view)) continue;
    const bool is_owner = rows.session().authority().owns(*view);
    const Privileges by_trigger = writes_by_trigger(rows.catalog(), view->oid);
    rows.add({{"table_catalog", rows.session().database_name()},
              {"table_schema", rows.catalog().schema_name_of(*view)},
              {"table_name", view->name},
              {"is_trigger_updatable", yes_or_no((by_trigger & privilege::kUpdate) != 0)},
              {"is_trigger_deletable", yes_or_no((by_trigger & privilege::kDelete) != 0)},
              {"is_trigger_insertable_into", yes_or_no((by_trigger & privilege::kInsert) != 0)},
              {"check_option", kCheckOptions[static_cast<int>(view->check_option)]},
              {"is_updatable", allows_writes(rows, kUpdateAndDelete, *view)},
              {"is_insertable_into", allows_writes(rows, privilege::kInsert, *view)},
              {"view_definition", only_if(is_owner, writer.view(*view))}});
  }
}

// Those of identity columns are part of their columns.
void produce_standard_sequences(SystemRows& rows) {
  for (const SequencePtr& sequence : rows.all<SequenceEntry>()) {
    if (!rows.is_accessible(*sequence) || is_for_identity(rows.catalog(), *sequence)) continue;
    const SequenceOptions& options = sequence->options;
    const TypeMeasures measures({options.type});
    rows.add({{"sequence_catalog", rows.session().database_name()},
              {"sequence_schema", rows.catalog().schema_name_of(*sequence)},
              {"sequence_name", sequence->name},
              {"data_type", options.type->display_name()},
              {"numeric_precision", measures.precision},
              {"start_value", std::to_string(options.start)},
              {"minimum_value", std::to_string(options.min)},
              {"maximum_value", std::to_string(options.max)},
              {"increment", std::to_string(options.increment)},
              {"cycle_option", yes_or_no(options.cycle)}});
  }
}

void add_table_privileges(SystemRows& rows, const Relation& relation, const AclItem& item) {
  const CatalogSnapshot& catalog = rows.catalog();
  const bool is_public = item.grantee == kPublicRole;
  const bool is_owner =
      !is_public && Authority(catalog, relation.database, item.grantee).owns(relation);
  for (Privileges bit = privilege::kInsert; bit <= privilege::kTrigger; bit <<= 1U) {
    if ((item.privileges & bit) == 0) continue;
    rows.add({{"grantor", catalog.role_name(item.grantor)},
              {"grantee", is_public ? "PUBLIC" : catalog.role_name(item.grantee)},
              {"table_catalog", rows.session().database_name()},
              {"table_schema", catalog.schema_name_of(relation)},
              {"table_name", relation.name},
              {"privilege_type", privilege_name(bit)},
              {"is_grantable", yes_or_no(is_owner || (item.grant_options & bit) != 0)},
              {"with_hierarchy", yes_or_no(bit == privilege::kSelect)}});
  }
}

// What the current user has granted or been granted, and perhaps what anyone has granted to PUBLIC.
template <bool kShowsPublic>
void produce_table_privileges(SystemRows& rows) {
  const Authority& user = rows.session().authority();
  for (const RelationPtr& relation : standard_relations(rows)) {
    for (const AclItem& item : effective_acl(*relation)) {
      const bool is_shown =
          item.grantee == kPublicRole ? kShowsPublic : user.has_privileges_of(item.grantee);
      if (is_shown || user.has_privileges_of(item.grantor))
        add_table_privileges(rows, *relation, item);
    }
  }
}

}  // namespace

std::string standard_type_name(const Type& type) {
  if (type.is_array()) return "ARRAY";
  if (extension_of(type.oid()) != nullptr) return "USER-DEFINED";
  return defining_object_of(&type) == kNoOid ? type.display_name() : "USER-DEFINED";
}

std::vector<Cell> type_measure_cells(ColumnType type) {
  const TypeMeasures measures(type);
  return {{"character_maximum_length", measures.length},
          {"character_octet_length", measures.octets},
          {"numeric_precision", measures.precision},
          {"numeric_precision_radix", measures.radix},
          {"numeric_scale", measures.scale},
          {"datetime_precision", measures.fractional_digits}};
}

std::vector<SystemRelation> information_schema_views() {
  constexpr std::string_view kPrivilegeColumns =
      "grantor name, grantee name, table_catalog name, table_schema name, table_name name, "
      "privilege_type varchar, is_grantable varchar, with_hierarchy varchar";
  return {
      {kNoOid, "schemata",
       "catalog_name name, schema_name name, schema_owner name, default_character_set_catalog "
       "name, default_character_set_schema name, default_character_set_name name, sql_path varchar",
       produce_schemata, kInformationSchemaOid},
      {kNoOid, "tables",
       "table_catalog name, table_schema name, table_name name, table_type varchar, "
       "self_referencing_column_name name, reference_generation varchar, user_defined_type_catalog "
       "name, user_defined_type_schema name, user_defined_type_name name, is_insertable_into "
       "varchar, is_typed varchar = NO, commit_action varchar",
       produce_standard_tables, kInformationSchemaOid},
      {kNoOid, "columns",
       "table_catalog name, table_schema name, table_name name, column_name name, "
       "ordinal_position int4, column_default varchar, is_nullable varchar, data_type varchar, "
       "character_maximum_length int4, character_octet_length int4, numeric_precision int4, "
       "numeric_precision_radix int4, numeric_scale int4, datetime_precision int4, interval_type "
       "varchar, interval_precision int4, character_set_catalog name, character_set_schema name, "
       "character_set_name name, collation_catalog name, collation_schema name, collation_name "
       "name, domain_catalog name, domain_schema name, domain_name name, udt_catalog name, "
       "udt_schema name, udt_name name, scope_catalog name, scope_schema name, scope_name name, "
       "maximum_cardinality int4, dtd_identifier name, is_self_referencing varchar = NO, "
       "is_identity varchar, identity_generation varchar, identity_start varchar, "
       "identity_increment varchar, identity_maximum varchar, identity_minimum varchar, "
       "identity_cycle varchar, is_generated varchar, generation_expression varchar, is_updatable "
       "varchar",
       produce_standard_columns, kInformationSchemaOid},
      {kNoOid, "views",
       "table_catalog name, table_schema name, table_name name, view_definition varchar, "
       "check_option varchar = NONE, is_updatable varchar = NO, is_insertable_into varchar = NO, "
       "is_trigger_updatable varchar = NO, is_trigger_deletable varchar = NO, "
       "is_trigger_insertable_into varchar = NO",
       produce_standard_views, kInformationSchemaOid},
      {kNoOid, "sequences",
       "sequence_catalog name, sequence_schema name, sequence_name name, data_type varchar, "
       "numeric_precision int4, numeric_precision_radix int4 = 2, numeric_scale int4 = 0, "
       "start_value varchar, minimum_value varchar, maximum_value varchar, increment varchar, "
       "cycle_option varchar",
       produce_standard_sequences, kInformationSchemaOid},
      {kNoOid, "table_privileges", kPrivilegeColumns, produce_table_privileges<true>,
       kInformationSchemaOid},
      {kNoOid, "role_table_grants", kPrivilegeColumns, produce_table_privileges<false>,
       kInformationSchemaOid},
  };
}

}  // namespace sw
