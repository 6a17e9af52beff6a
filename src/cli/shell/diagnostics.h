// Errors and notices, as the shell prints them on standard error.
#pragma once

#include <string_view>

#include "base/sql_error.h"

namespace sw {

// `place` starts the first line, as in "load.sql:12: ". `source` is the text that the diagnostic's
// offset points into, if it has one.
void print_diagnostic(std::string_view place, Severity severity, const Diagnostic& diagnostic,
                      std::string_view source);

}  // namespace sw
