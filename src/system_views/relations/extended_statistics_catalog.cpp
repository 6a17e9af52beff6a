#include "catalog/entries/extended_statistics_entry.h"
#include "system_views/relations/relations.h"

namespace sw {
namespace {

void produce_extended_statistics(SystemRows& rows) {
  for (const ExtendedStatisticsPtr& entry : rows.all<ExtendedStatisticsEntry>()) {
    std::vector<std::int64_t> keys;
    for (const ColumnNo column : entry->columns) keys.push_back(column + 1);
    std::vector<std::int64_t> kinds(entry->kinds.begin(), entry->kinds.end());
    if (!entry->expressions.empty()) kinds.push_back('e');
    rows.add({{"oid", entry->oid},
              {"stxrelid", entry->table},
              {"stxname", entry->name},
              {"stxnamespace", entry->parent},
              {"stxowner", entry->owner},
              {"stxstattarget", entry->target},
              {"stxkeys", rows.integers(keys, 0)},
              {"stxkind", rows.integers(kinds)}});
  }
}

}  // namespace

SystemRelation extended_statistics_catalog() {
  return {
      static_cast<Oid>(NameSpace::kExtendedStatistics), "pg_statistic_ext",
      "oid oid, stxrelid oid, stxname name, stxnamespace oid, stxowner oid, stxstattarget int4, "
      "stxkeys int2vector, stxkind _char, stxexprs pg_node_tree",
      produce_extended_statistics};
}

}  // namespace sw
