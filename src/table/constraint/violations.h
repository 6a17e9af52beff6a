// The errors for rows that an index's constraint does not allow.
#pragma once

#include "base/sql_error.h"
#include "table/table_index.h"

namespace sw {

enum class ViolationBy { kWrite, kBuild };

// 23505.
SqlError unique_violation(const TableIndex& entry, Row values, ViolationBy cause,
                          const FormatContext& format);
// 23P01.
SqlError exclusion_violation(const TableIndex& entry, Row values, Row rival_values,
                             ViolationBy cause, const FormatContext& format);

}  // namespace sw
