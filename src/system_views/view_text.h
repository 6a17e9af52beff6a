// Spelling a view's query so that it still means what it meant when the view was created.
#pragma once

#include <string>

#include "catalog/catalog_session.h"

namespace sw {

// The query as it was written, changed only where a name in it would now find something else or
// nothing, under the session's search path. `view` must be from `catalog`.
std::string present_text_of(const ViewEntry& view, const CatalogSnapshot& catalog,
                            CatalogSession& session);

}  // namespace sw
