// Works out, once, whether a view is automatically updatable, and in which columns.
#pragma once

#include "binder/bound_query.h"
#include "catalog/entries/view_entry.h"

namespace sw {

// `bound` is the query from which `stored` was made.
ViewWriting find_view_writing(const ViewQuery& stored, const Query& bound);

}  // namespace sw
