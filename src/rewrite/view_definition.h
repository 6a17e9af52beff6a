// Shows a view's query as SQL that means the same today, in this session.
#pragma once

#include <string>

#include "catalog/entries/view_entry.h"

namespace sw {

class CatalogSnapshot;
struct RoutineEntry;

// `format.names` says which relations and types need their schemas.
std::string view_definition(const ViewEntry& view, const CatalogSnapshot& catalog,
                            const FormatContext& format, bool pretty);

// The same for a routine whose body is RETURN or BEGIN ATOMIC.
std::string standard_body_of(const RoutineEntry& routine, const CatalogSnapshot& catalog,
                             const FormatContext& format);

}  // namespace sw
