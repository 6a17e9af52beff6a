// Keeps a table's values from whoever may write it but not read it.
#pragma once

#include "base/sql_error.h"

namespace sw {

class CatalogSession;

// The detail of a violated constraint spells out stored values. Removes it, unless the current role
// owns the table or may select from it.
void withhold_unreadable_values(SqlError& error, CatalogSession& catalog);

}  // namespace sw
