// Whether a snapshot can read a materialized view, or refresh it in place.
#pragma once

#include "catalog/entries/table_entry.h"
#include "txn/snapshot.h"

namespace sw {

// Throws 55000 unless it is populated. Throws 40001 if the snapshot is older than its files, in
// which it would find no row.
void check_materialized_view(const TableEntry& view, const Snapshot& snapshot);

// Throws 40001 unless the snapshot sees the work of `refresher`.
void check_sees_refresh(const TableEntry& view, TxnId refresher, const Snapshot& snapshot);

}  // namespace sw
