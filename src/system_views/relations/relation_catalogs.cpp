#include "system_views/builtin_numbers.h"
#include "system_views/catalog_numbers.h"
#include "system_views/relations/relations.h"
#include "table/table.h"

namespace sw {
namespace {

void produce_namespaces(SystemRows& rows) {
  for (const SchemaPtr& schema : rows.all<SchemaEntry>()) {
    rows.add({{"oid", schema->oid},
              {"nspname", schema->name},
              {"nspowner", schema->owner},
              {"nspacl", rows.acl_of(*schema)}});
  }
}

FileId relfilenode_of(const Relation& relation) {
  if (const auto* table = relation.as<TableEntry>()) return table->table->files().rows;
  const auto* index = relation.as<IndexEntry>();
  return index == nullptr ? FileId::kNone : index->index->file_id();
}

Oid toast_oid_of(const TableEntry& table) {
  return table.tuning.toast_options.empty() ? kNoOid : table.tuning.toast_oid;
}

// Clients look for a table's "toast." options in the row of the table that holds its large values.
void add_toast_class(SystemRows& rows, const TableEntry& table) {
  constexpr Oid kToastSchemaOid = 99;
  if (toast_oid_of(table) == kNoOid) return;
  rows.add({{"oid", table.tuning.toast_oid},
            {"relname", fmt::format("pg_toast_{}", table.oid)},
            {"relnamespace", kToastSchemaOid},
            {"relowner", table.owner},
            {"relkind", 't'},
            {"reloptions", rows.texts(table.tuning.toast_options)}});
}

void add_class(SystemRows& rows, const Relation& relation) {
  const CatalogSnapshot& catalog = rows.catalog();
  const auto* table = relation.as<TableEntry>();
  const auto* index = relation.as<IndexEntry>();
  const StatisticsPtr statistics =
      catalog.statistics_of(index != nullptr ? index->table : relation.oid);
  PageNo pages = statistics == nullptr ? 0 : statistics->page_count;
  if (index != nullptr) pages = index->index->page_count();
  rows.add(
      {{"oid", relation.oid},
       {"relname", relation.name},
       {"relnamespace", relation.parent},
       {"reltype", relation.row_type},
       {"relowner", relation.owner},
       {"relam", access_method_of(relation)},
       {"relfilenode", static_cast<Oid>(raw(relfilenode_of(relation)))},
       {"relpages", static_cast<std::int32_t>(pages)},
       {"reltuples", statistics == nullptr ? -1.0F : static_cast<float>(statistics->row_count)},
       {"relhasindex", !catalog.indexes_of(relation.oid).empty()},
       {"relpersistence", "put"[static_cast<int>(relation.lifespan)]},
       {"relkind", relkind_of(relation)},
       {"relnatts", relation.columns.size()},
       {"relchecks", table == nullptr ? 0 : table->checks.size()},
       {"reltoastrelid", table == nullptr ? kNoOid : toast_oid_of(*table)},
       {"relhasrules", has_select_rule(relation)},
       {"relispopulated",
        !table || !table->materialization || table->materialization->is_populated},
       {"relhastriggers", has_triggers(catalog, relation)},
       {"relreplident", table == nullptr ? 'n' : table->tuning.replica_identity},
       {"relacl", relation.kind == ObjectKind::kComposite ? Value() : rows.acl_of(relation)},
       {"reloptions", rows.texts(relation.with_options)}});
}

void produce_classes(SystemRows& rows) {
  for (const RelationPtr& relation : rows.all<Relation>()) add_class(rows, *relation);
  for (const TablePtr& table : rows.all<TableEntry>()) add_toast_class(rows, *table);
}

void add_attribute(SystemRows& rows, const Relation& relation, std::size_t number) {
  const Column& column = relation.columns[number];
  const auto* index = relation.as<IndexEntry>();
  const ColumnType held = index == nullptr ? column.type : held_type_of(*index, number);
  const Type& type = *held.type;
  // The column may have had another type when these were set.
  const char usual_storage = storage_letter_of(type);
  const bool is_tunable = usual_storage != 'p';
  const std::string name =
      column.is_dropped ? fmt::format("........pg.dropped.{}........", number + 1) : column.name;
  rows.add({{"attrelid", relation.oid},
            {"attname", name},
            {"atttypid", column.is_dropped ? kNoOid : as_declared(held).type->oid()},
            {"attstattarget", column.statistics_target},
            {"attlen", type.length()},
            {"attnum", number + 1},
            {"attndims", type.is_array() ? 1 : 0},
            {"atttypmod", as_declared(held).modifier},
            {"attbyval", type.stored_form() != StoredForm::kBytes},
            {"attstorage", is_tunable && column.storage != 0 ? column.storage : usual_storage},
            {"attcompression", is_tunable ? column.compression : '\0'},
            {"attoptions", rows.texts(column.options)},
            {"attnotnull", column.not_null},
            {"atthasdef", shown_default_of(column) != nullptr},
            {"attidentity", "\0da"[static_cast<int>(column.identity)]},
            {"attgenerated", column.generated == nullptr ? '\0' : 's'},
            {"attisdropped", column.is_dropped},
            {"attcollation", collation_of(column, type, rows.catalog())}});
}

void produce_attributes(SystemRows& rows) {
  for (const RelationPtr& relation : rows.all<Relation>()) {
    for (std::size_t i = 0; i < relation->columns.size(); ++i) add_attribute(rows, *relation, i);
  }
}

void produce_defaults(SystemRows& rows) {
  for (const RelationPtr& table : rows.all<Relation>()) {
    for (const ColumnNo column : table->live_columns()) {
      if (shown_default_of(table->columns[column]) == nullptr) continue;
      rows.add({{"oid", table->columns[column].default_oid},
                {"adrelid", table->oid},
                {"adnum", column + 1},
                {"adbin", NodeTree{NodeTree::Part::kDefault, table->oid, column}.text()}});
    }
  }
}

void add_index(SystemRows& rows, const IndexEntry& index) {
  const IndexDefinition& definition = index.definition;
  std::vector<std::int64_t> columns;
  bool has_expressions = false;
  for (std::size_t i = 0; i < definition.values.size(); ++i) {
    const std::optional<ColumnNo> column = index.table_column(i);
    columns.push_back(column ? *column + 1 : 0);
    if (!column) has_expressions = true;
  }
  std::vector<std::int64_t> collations;
  std::vector<std::int64_t> classes;
  std::vector<std::int64_t> flags;
  for (const IndexColumn& column : definition.shape.keys) {
    const ListedOperatorClass* listed = listed_class_of(index, classes.size());
    classes.push_back(listed == nullptr ? kNoOid : listed->oid);
    collations.push_back(collation_of(*column.key.type));
    flags.push_back((column.key.descending ? 1 : 0) | (column.key.nulls_first ? 2 : 0));
  }
  const TableTuning& tuning = rows.catalog().find<TableEntry>(index.table)->tuning;
  rows.add({{"indexrelid", index.oid},
            {"indisclustered", index.oid == tuning.clustered_index},
            {"indisreplident", index.oid == tuning.replica_index},
            {"indrelid", index.table},
            {"indnatts", columns.size()},
            {"indnkeyatts", flags.size()},
            {"indisvalid", index.index->is_valid()},
            {"indisunique", definition.shape.unique},
            {"indnullsnotdistinct", definition.shape.nulls_not_distinct},
            {"indisprimary", index.constraint == IndexEntry::Constraint::kPrimaryKey},
            {"indimmediate", !definition.deferral},
            {"indisexclusion", definition.exclusion.has_value()},
            {"indkey", rows.integers(columns, 0)},
            {"indcollation", rows.integers(collations, 0)},
            {"indclass", rows.integers(classes, 0)},
            {"indoption", rows.integers(flags, 0)},
            {"indexprs",
             only_if(has_expressions, NodeTree{NodeTree::Part::kIndexKeys, index.oid}.text())},
            {"indpred", only_if(definition.predicate != nullptr,
                                NodeTree{NodeTree::Part::kIndexPredicate, index.oid}.text())}});
}

void produce_indexes(SystemRows& rows) {
  for (const IndexPtr& index : rows.all<IndexEntry>()) add_index(rows, *index);
}

void produce_sequences(SystemRows& rows) {
  for (const SequencePtr& sequence : rows.all<SequenceEntry>()) {
    const SequenceOptions& options = sequence->options;
    rows.add({{"seqrelid", sequence->oid},
              {"seqtypid", options.type->oid()},
              {"seqstart", options.start},
              {"seqincrement", options.increment},
              {"seqmax", options.max},
              {"seqmin", options.min},
              {"seqcache", options.cache},
              {"seqcycle", options.cycle}});
  }
}

// A view's one rule shares its oid.
void produce_rules(SystemRows& rows) {
  for (const RelationPtr& view : rows.all<Relation>()) {
    if (has_select_rule(*view)) rows.add({{"oid", view->oid}, {"ev_class", view->oid}});
  }
}

}  // namespace

std::vector<SystemRelation> relation_catalogs() {
  return {
      {kPgNamespaceOid, "pg_namespace", "oid oid, nspname name, nspowner oid, nspacl _aclitem",
       produce_namespaces},
      {kPgClassOid, "pg_class",
       "oid oid, relname name, relnamespace oid, reltype oid, reloftype oid = 0, relowner oid, "
       "relam oid, relfilenode oid, reltablespace oid = 0, relpages int4, reltuples float4, "
       "relallvisible int4 = 0, reltoastrelid oid = 0, relhasindex bool, relisshared bool = f, "
       "relpersistence char, relkind char, relnatts int2, relchecks int2, relhasrules bool, "
       "relhastriggers bool, relhassubclass bool = f, relrowsecurity bool = f, "
       "relforcerowsecurity bool = f, relispopulated bool = t, relreplident char, "
       "relispartition bool = f, relrewrite oid = 0, relfrozenxid xid = 0, relminmxid xid = 0, "
       "relacl _aclitem, reloptions _text, relpartbound pg_node_tree",
       produce_classes},
      {1249, "pg_attribute",
       "attrelid oid, attname name, atttypid oid, attstattarget int4, attlen int2, "
       "attnum int2, attndims int4, attcacheoff int4 = -1, atttypmod int4, attbyval bool, "
       "attalign char = c, attstorage char, attcompression char = \\000, attnotnull bool, "
       "atthasdef bool, atthasmissing bool = f, attidentity char, attgenerated char, "
       "attisdropped bool, attislocal bool = t, attinhcount int4 = 0, attcollation oid, "
       "attacl _aclitem, attoptions _text, attfdwoptions _text, attmissingval _text",
       produce_attributes},
      {kPgAttrdefOid, "pg_attrdef", "oid oid, adrelid oid, adnum int2, adbin pg_node_tree",
       produce_defaults},
      {2610, "pg_index",
       "indexrelid oid, indrelid oid, indnatts int2, indnkeyatts int2, indisunique bool, "
       "indnullsnotdistinct bool, indisprimary bool, indisexclusion bool, "
       "indimmediate bool, indisclustered bool = f, indisvalid bool, "
       "indcheckxmin bool = f, indisready bool = t, indislive bool = t, indisreplident bool = f, "
       "indkey int2vector, indcollation oidvector, indclass oidvector, indoption int2vector, "
       "indexprs pg_node_tree, indpred pg_node_tree",
       produce_indexes},
      {2224, "pg_sequence",
       "seqrelid oid, seqtypid oid, seqstart int8, seqincrement int8, seqmax int8, seqmin int8, "
       "seqcache int8, seqcycle bool",
       produce_sequences},
      {kPgRewriteOid, "pg_rewrite",
       "oid oid, rulename name = _RETURN, ev_class oid, ev_type char = 1, ev_enabled char = O, "
       "is_instead bool = t, ev_qual pg_node_tree, ev_action pg_node_tree",
       produce_rules},
  };
}

}  // namespace sw
