// Verifies an index's structure and its agreement with the heap, while both are in use.
#pragma once

#include "table/table.h"

namespace sw {

// Both return exact statistics, or throw XX002, and require that `index` is readable by `snapshot`.
// The first verifies only the structure.
IndexStatistics measure_index(Table& table, const TableIndex& index, const Snapshot& snapshot);
IndexStatistics check_index(Table& table, const RowLayout& layout, const TableIndex& index,
                            const Snapshot& snapshot, const EvalContext& context);

}  // namespace sw
