// How information_schema describes a data type.
#pragma once

#include <string>
#include <vector>

#include "system_views/system_relation.h"

namespace sw {

// For data_type: "integer", "ARRAY" or "USER-DEFINED".
std::string standard_type_name(const Type& type);
// character_maximum_length, numeric_precision and the others that follow from the modifier.
std::vector<Cell> type_measure_cells(ColumnType type);

}  // namespace sw
