// A query or a write, at the top of a statement or as the body of a WITH query.
#pragma once

#include "binder/query/query_draft.h"

namespace sw {

struct BoundBody {
  StatementBody body;
  // For a write, a query that has just the targets of RETURNING.
  QueryDraft outputs;
  bool returns_rows = false;
};

// `recursive_cte` is as in QueryOptions.
BoundBody bind_body(const ast::Statement& syntax, StatementState& statement, Scope* parent,
                    ScopeCte* recursive_cte = nullptr);

// Each binds in a fresh scope.
BoundBody bind_insert(const ast::Insert& insert, Scope& scope);
BoundBody bind_update(const ast::Update& update, Scope& scope);
BoundBody bind_delete(const ast::Delete& deletion, Scope& scope);
BoundBody bind_merge(const ast::Merge& merge, Scope& scope);

}  // namespace sw
