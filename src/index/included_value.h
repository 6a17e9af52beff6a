// How an index stores an INCLUDE column: as it is spelled, and needing nothing of its type.
#pragma once

#include <string>

#include "types/value.h"

namespace sw {

// `value` may be NULL. No value's bytes are a prefix of another's.
void append_included_value(Value value, std::string& out);
// Removes one value from the front of `bytes`.
Value read_included_value(Bytes& bytes, Arena& arena);

}  // namespace sw
