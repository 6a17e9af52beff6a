// PostgreSQL's documented functions and operators that may be absent from the registry. A call of
// one earns 0A000, which tells the user that the fault is not in the query. Consulted only for a
// name that has no overload at all, so registering a function needs no change here.
#pragma once

#include <string_view>

namespace sw {

bool is_missing_function(std::string_view name);

}  // namespace sw
