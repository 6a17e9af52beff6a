// One visit to the pages of a table that have changed: prune them, remove the index entries of
// their dead roots, free those slots, mark what is all-visible, and cut off an empty tail. It
// blocks no reader or writer.
#pragma once

#include "table/table.h"

namespace sw {

// Both require the table's cleanup mutex.
void run_cleanup_pass(Table& table, Transaction& txn, Initiator initiator);
// Drops the indexes whose removal every snapshot sees.
void remove_retired_indexes(Table& table, Transaction& txn);

}  // namespace sw
