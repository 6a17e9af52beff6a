// Reads and spells the values of regproc, regprocedure, regoper and regoperator.
#pragma once

#include <string>
#include <string_view>

#include "base/ids.h"

namespace sw {

class CatalogSession;

bool names_routines(Oid reg_type);

// Throws 42883 if there is none, and 42725 if a name without a signature has several.
Oid find_routine(CatalogSession& catalog, Oid reg_type, std::string_view text);
// Empty if there is none.
std::string routine_name(CatalogSession& catalog, Oid reg_type, Oid routine);

}  // namespace sw
