// Format 1 let a table have a column of type record[], whose values hold addresses of the process
// that wrote them. Such a column is loaded with a type of its own, which nothing converts to and
// which has no order and no text. Its values can then be carried along and dropped, but not read,
// and the only new one that it takes is NULL.
#pragma once

#include "catalog/entries/statistics_entry.h"
#include "catalog/entries/table_entry.h"

namespace sw {

// Whether it is record or record[].
bool holds_records(const Type& type);

// For entries that have just been decoded. They also lose what would make or hold such a value.
void disarm_stored_records(TableEntry& table);
void disarm_stored_records(StatisticsEntry& statistics, const TableEntry& table);

}  // namespace sw
