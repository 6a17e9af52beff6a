#include "catalog/sequence_store.h"
#include "system_views/catalog_numbers.h"
#include "system_views/definitions.h"
#include "system_views/relations/relations.h"
#include "types/array.h"

namespace sw {
namespace {

void produce_table_summaries(SystemRows& rows) {
  const CatalogSnapshot& catalog = rows.catalog();
  for (const RelationPtr& relation : rows.all<Relation>()) {
    if (relkind_of(*relation) != 'r') continue;
    rows.add({{"schemaname", catalog.schema_name_of(*relation)},
              {"tablename", relation->name},
              {"tableowner", rows.owner_name_of(*relation)},
              {"hasindexes", !catalog.indexes_of(relation->oid).empty()},
              {"hastriggers", has_triggers(catalog, *relation)}});
  }
}

void produce_index_summaries(SystemRows& rows) {
  const DefinitionWriter writer(rows.session(), false);
  const CatalogSnapshot& catalog = writer.catalog();
  for (const IndexPtr& listed : rows.all<IndexEntry>()) {
    // The writer's snapshot may be later.
    const IndexPtr index = catalog.find<IndexEntry>(listed->oid);
    if (index == nullptr) continue;
    rows.add({{"schemaname", catalog.schema_name_of(*index)},
              {"tablename", catalog.find(index->table)->name},
              {"indexname", index->name},
              {"indexdef", writer.index(*index)}});
  }
}

void produce_view_summaries(SystemRows& rows) {
  const DefinitionWriter writer(rows.session(), false);
  for (const ViewPtr& view : rows.all<ViewEntry>()) {
    rows.add({{"schemaname", rows.catalog().schema_name_of(*view)},
              {"viewname", view->name},
              {"viewowner", rows.owner_name_of(*view)},
              {"definition", writer.view(*view)}});
  }
}

void produce_materialized_view_summaries(SystemRows& rows) {
  const DefinitionWriter writer(rows.session(), false);
  for (const TablePtr& view : rows.all<TableEntry>()) {
    if (!view->materialization) continue;
    rows.add({{"schemaname", rows.catalog().schema_name_of(*view)},
              {"matviewname", view->name},
              {"matviewowner", rows.owner_name_of(*view)},
              {"hasindexes", !rows.catalog().indexes_of(view->oid).empty()},
              {"ispopulated", view->materialization->is_populated},
              {"definition", writer.view(view->as_view())}});
  }
}

void produce_sequence_summaries(SystemRows& rows) {
  const SequenceStore& store = rows.session().catalog().sequences();
  for (const SequencePtr& sequence : rows.all<SequenceEntry>()) {
    const SequenceOptions& options = sequence->options;
    const SequencePosition position =
        store.position(sequence->counter).value_or(SequencePosition());
    const bool is_readable = rows.may(privilege::kSelect | privilege::kUsage, *sequence);
    rows.add({{"schemaname", rows.catalog().schema_name_of(*sequence)},
              {"sequencename", sequence->name},
              {"sequenceowner", rows.owner_name_of(*sequence)},
              {"data_type", options.type->oid()},
              {"start_value", options.start},
              {"min_value", options.min},
              {"max_value", options.max},
              {"increment_by", options.increment},
              {"cycle", options.cycle},
              {"cache_size", options.cache},
              {"last_value", only_if(position.is_called && is_readable, position.value)}});
  }
}

void add_column_statistics(SystemRows& rows, const TableEntry& table, const Column& column,
                           const ColumnStatistics& statistics) {
  std::vector<std::string> common;
  std::vector<Value> frequencies;
  for (const auto& [value, fraction] : statistics.common_values) {
    common.push_back(to_text(*column.type.type, value.get()));
    frequencies.push_back(Value::from_double(static_cast<float>(fraction)));
  }
  std::vector<std::string> bounds;
  for (const OwnedValue& bound : statistics.histogram) {
    bounds.push_back(to_text(*column.type.type, bound.get()));
  }
  rows.add({{"schemaname", rows.catalog().schema_name_of(table)},
            {"tablename", table.name},
            {"attname", column.name},
            {"null_frac", static_cast<float>(statistics.null_fraction)},
            {"avg_width", static_cast<int>(statistics.average_bytes)},
            {"n_distinct", static_cast<float>(statistics.distinct)},
            {"most_common_vals", rows.texts(common)},
            {"most_common_freqs", common.empty() ? Value() : make_array(frequencies, rows.arena())},
            {"histogram_bounds", rows.texts(bounds)},
            {"correlation", static_cast<float>(statistics.correlation)}});
}

void produce_column_statistics(SystemRows& rows) {
  for (const StatisticsPtr& statistics : rows.all<StatisticsEntry>()) {
    const TablePtr table = rows.catalog().find<TableEntry>(statistics->parent);
    if (!rows.may(privilege::kSelect, *table)) continue;
    for (const ColumnNo number : table->live_columns()) {
      const ColumnStatistics* column = statistics->column(number);
      if (column != nullptr) add_column_statistics(rows, *table, table->columns[number], *column);
    }
  }
}

}  // namespace

std::vector<SystemRelation> summary_views() {
  return {
      {kNoOid, "pg_tables",
       "schemaname name, tablename name, tableowner name, tablespace name, hasindexes bool, "
       "hasrules bool = f, hastriggers bool, rowsecurity bool = f",
       produce_table_summaries},
      {kNoOid, "pg_indexes",
       "schemaname name, tablename name, indexname name, tablespace name, indexdef text",
       produce_index_summaries},
      {kNoOid, "pg_views", "schemaname name, viewname name, viewowner name, definition text",
       produce_view_summaries},
      {kNoOid, "pg_matviews",
       "schemaname name, matviewname name, matviewowner name, tablespace name, hasindexes bool, "
       "ispopulated bool, definition text",
       produce_materialized_view_summaries},
      {kNoOid, "pg_sequences",
       "schemaname name, sequencename name, sequenceowner name, data_type regtype, "
       "start_value int8, min_value int8, max_value int8, increment_by int8, cycle bool, "
       "cache_size int8, last_value int8",
       produce_sequence_summaries},
      {kNoOid, "pg_stats",
       "schemaname name, tablename name, attname name, inherited bool = f, null_frac float4, "
       "avg_width int4, n_distinct float4, most_common_vals _text, most_common_freqs _float4, "
       "histogram_bounds _text, correlation float4, most_common_elems _text, "
       "most_common_elem_freqs _float4, elem_count_histogram _float4",
       produce_column_statistics},
  };
}

}  // namespace sw
