// WHERE CURRENT OF, and what a cursor's query must give for it.
//
// A cursor's rows carry the ctid of each table row that they stand for. The write asks the cursor
// for that as it runs, and so one plan serves every position.
#pragma once

#include <string>

#include "binder/scope.h"

namespace sw {

// Sets the target's `cursor_row`. Throws 0A000 for a view.
void bind_current_of(const std::string& cursor, TableSource& target, Scope& scope);

// Adds a ctid to the outputs for each table that the query locks, or else for the only one that it
// reads. It adds none if a row of the result does not stand for one row of the table.
void track_cursor_rows(Query& query, StatementState& statement);

}  // namespace sw
