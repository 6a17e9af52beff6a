#pragma once

#include <string_view>

#include "base/interrupt.h"
#include "base/sql_error.h"
#include "expr/regex/options.h"
#include "expr/regex/syntax.h"

namespace sw::regex {

// Throws 2201B. The interrupt may be null.
Syntax parse(std::string_view pattern, Options options, const Interrupt* interrupt);

// 2201B.
SqlError too_complex();
// As check_stack_depth(), but a pattern that exhausts the stack is too complex, as in PostgreSQL.
void check_pattern_depth();

}  // namespace sw::regex
