// json_to_record(), json_populate_record() and their set and jsonb twins, whose columns the query
// defines.
#pragma once

#include "binder/query/query_draft.h"

namespace sw {

// Whether this is a lone call of one of them.
bool is_json_record_source(const ast::FunctionRef& reference, const BindContext& context);

// A query that gives the defined columns. `scope` serves only the call.
QueryDraft bind_json_record_source(const ast::FunctionRef& reference, Scope& scope);

}  // namespace sw
