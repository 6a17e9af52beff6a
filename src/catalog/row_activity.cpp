#include "catalog/row_activity.h"

#include "catalog/catalog_snapshot.h"
#include "table/table.h"

namespace sw {

void RowActivity::add(const CatalogObject& object) {
  ScanActivity scans;
  if (const auto* table = object.as<TableEntry>()) {
    const TableActivity writes = table->table->activity();
    inserted += writes.inserted;
    updated += writes.updated;
    deleted += writes.deleted;
    scans = table->table->counters().heap_scans().read();
  } else if (const auto* index = object.as<IndexEntry>()) {
    scans = index->index->scans().read();
  }
  returned += scans.read;
  fetched += scans.fetched;
}

}  // namespace sw
