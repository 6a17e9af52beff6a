// The oids of the row types of system relations.
#pragma once

#include "catalog/entries/virtual_table_entry.h"

namespace sw {

// Sets `row_type` and `row_array_type`, which are the same in every release.
void number_row_types(VirtualTableEntry& relation);

}  // namespace sw
