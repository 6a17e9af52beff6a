// Functions and procedures whose language is SQL. One that is a simple expression seldom comes
// here, since the binder inlines it.
#pragma once

#include "engine/routines/callee.h"

namespace sw {

CalleePtr compile_sql_function(SessionState& session, RoutinePtr routine, const CallTypes& types);

// Parses it and, unless it is polymorphic, binds it. That stops at the first statement that is no
// query, since later ones may use what it makes.
void check_sql_function(SessionState& session, const RoutinePtr& routine);

}  // namespace sw
