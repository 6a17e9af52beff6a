// The errors for names that resolve to nothing, with hints at what may have been meant.
#pragma once

#include <string_view>

#include "base/sql_error.h"
#include "binder/scope.h"

namespace sw {

// `qualifier` is the range that the reference named, or null.
SqlError missing_column_error(const Scope& scope, const FromRange* qualifier, std::string_view name,
                              int offset);
SqlError missing_range_error(const Scope& scope, std::string_view name, int offset);
SqlError off_limits_error(const FromRange& range, int offset);

}  // namespace sw
