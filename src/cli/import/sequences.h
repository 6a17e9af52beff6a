// A file that brings its own ids bypasses the column's sequence, which would later repeat them.
#pragma once

#include <optional>
#include <string>

#include <sapwood/connection.h>

namespace sw {

// Moves the sequence of a serial or identity column past every value in the table, unless it is
// past them already. Returns a sentence for the report if it moved. `table` is quoted as SQL needs,
// and `column` is the bare name of a column of integers.
std::optional<std::string> advance_sequence(sapwood::Connection& connection,
                                            const std::string& table, const std::string& column);

}  // namespace sw
