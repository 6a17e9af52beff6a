// Verifies an index's structure and its agreement with the heap, while both are in use.
#pragma once

#include "table/table.h"

namespace sw {

// Returns exact statistics, or throws XX002. Requires: `index` is readable by `snapshot`.
IndexStatistics check_index(Table& table, const RowLayout& layout, const TableIndex& index,
                            const Snapshot& snapshot, const EvalContext& context);

}  // namespace sw
