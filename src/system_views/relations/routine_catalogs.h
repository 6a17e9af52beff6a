// The rows that users' routines, operators and casts add to the catalogs of the built-in ones.
#pragma once

#include "system_views/system_relation.h"

namespace sw {

void add_user_routines(SystemRows& rows);
void add_user_operators(SystemRows& rows);
void add_user_casts(SystemRows& rows);

// pg_aggregate, pg_language, and information_schema's views of routines.
std::vector<SystemRelation> routine_catalogs();

}  // namespace sw
