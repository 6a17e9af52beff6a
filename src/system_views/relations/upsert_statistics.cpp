#include "system_views/relations/relations.h"
#include "table/table.h"

namespace sw {
namespace {

void produce_upsert_statistics(SystemRows& rows) {
  for (const TablePtr& table : rows.all<TableEntry>()) {
    const TableActivity activity = table->table->activity();
    rows.add({{"relid", table->oid},
              {"schemaname", rows.catalog().schema_name_of(*table)},
              {"relname", table->name},
              {"inserted", activity.upserts_inserted},
              {"updated", activity.upserts_updated},
              {"left_alone", activity.upserts_left_alone},
              {"prechecks_skipped", activity.prechecks_skipped},
              {"retractions", activity.promises_retracted},
              {"retries", activity.upsert_retries}});
  }
}

}  // namespace

SystemRelation upsert_statistics_view() {
  return {kNoOid, "sapwood_stat_upserts",
          "relid oid, schemaname name, relname name, inserted int8, updated int8, left_alone int8, "
          "prechecks_skipped int8, retractions int8, retries int8",
          produce_upsert_statistics};
}

}  // namespace sw
