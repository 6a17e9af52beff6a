// How exceptions are reported.
#pragma once

#include <exception>

#include "base/sql_error.h"

namespace sw {

// Running out of memory is 53200, even if that happens here. A thread that cannot start is 53000,
// and anything else that is not a SqlError is XX000.
Diagnostic diagnose(const std::exception& error) noexcept;

// Whether it tells of trouble with the server rather than with a statement, and so is logged.
bool concerns_operator(SqlState state);

// 53300.
SqlError too_many_clients();

}  // namespace sw
