// What the binder asks of the `rewrite` layer.
//
// Rewriting happens as each reference is bound, and not in a pass afterwards, because the rest of
// the statement is bound differently by what the replacement holds: a volatile call must not be
// repeated, and a literal that meets a partial index must not become a parameter.
#pragma once

#include <optional>

#include "binder/query/query_draft.h"

namespace sw {

struct ViewEntry;

struct ExpandedView {
  // Its outputs are the view's columns, by position.
  QueryDraft draft;
  // Whether its own conditions must hide rows from those of the query that reads it.
  bool is_security_barrier = false;
};

class Rewriter {
 public:
  virtual ~Rewriter() = default;

  // The query that stands in place of a reference to the view. Its tables' rows take `lock`.
  virtual ExpandedView expand(const ViewEntry& view, std::optional<RowLock> lock,
                              StatementState& statement) const = 0;
  // Locks the views and the table beneath `view`. `write` is privilege::kInsert, kUpdate or
  // kDelete. Throws 55000 if one of the views is not automatically updatable.
  virtual std::shared_ptr<WrittenView> open_for_writing(const ViewPtr& view, Privileges write,
                                                        StatementState& statement) const = 0;
};

}  // namespace sw
