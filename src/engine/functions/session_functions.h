// The SQL functions that need a session: for its settings, its locks or its snapshots.
#pragma once

#include "types/value.h"

namespace sw {

class FunctionRegistry;

void register_session_functions(FunctionRegistry& registry);

// The above calls these.
void register_advisory_lock_functions(FunctionRegistry& registry);
void register_index_functions(FunctionRegistry& registry);

inline Value void_value() { return Value::from_int(0); }

}  // namespace sw
