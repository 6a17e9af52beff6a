// The RETURNING clause of any write.
#pragma once

#include "binder/query/query_draft.h"

namespace sw {

// Brings OLD and NEW into view, and sets in `versions` those that the list reads. The result's
// query has only targets.
QueryDraft bind_returning(const ast::Returning& syntax, const TableSource& target,
                          RowVersions& versions, Scope& scope);

}  // namespace sw
