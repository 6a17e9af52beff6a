// REFRESH MATERIALIZED VIEW CONCURRENTLY: deletes the rows that the query no longer gives, and
// inserts the new ones, as any writer would. So readers go on, and each snapshot keeps its rows.
#pragma once

#include "commands/command.h"

namespace sw {

// Throws 55000 unless the view has a unique index of whole columns and all rows. Requires: it is
// populated, and is locked in EXCLUSIVE mode.
void refresh_concurrently(Command& command, const TableEntry& view);

}  // namespace sw
