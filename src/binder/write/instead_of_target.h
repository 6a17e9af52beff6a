// A view as the target of a write that its INSTEAD OF triggers carry out.
#pragma once

#include "binder/query/query_draft.h"

namespace sw {

// For UPDATE and DELETE: the view's rows, under the target's ids, joined to the statement's other
// FROM items, if `others` is not null. The planner scans no target that is a view.
FromItemPtr join_view_rows(const TableSource& view, const FromItemPtr& others,
                           StatementState& statement);

}  // namespace sw
