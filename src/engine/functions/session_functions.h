// The SQL functions that need a session: for its settings, its locks or its snapshots.
#pragma once

#include <cstdint>
#include <string_view>

#include "types/value.h"

namespace sw {

class FunctionRegistry;
struct SessionState;

void register_session_functions(FunctionRegistry& registry);

// The above calls these.
void register_advisory_lock_functions(FunctionRegistry& registry);
void register_index_functions(FunctionRegistry& registry);
void register_notification_functions(FunctionRegistry& registry);
void register_random_functions(FunctionRegistry& registry);
void register_search_functions(FunctionRegistry& registry);
void register_transaction_functions(FunctionRegistry& registry);
void register_trigger_functions(FunctionRegistry& registry);

// Throws 42501 if there is such a session, and this one may not do `action` to it.
void check_may_signal(SessionState& session, std::int32_t pid, std::string_view action);

inline Value void_value() { return Value::from_int(0); }

}  // namespace sw
