// Turns a query as it was written into the form in which a view keeps it.
#pragma once

#include <vector>

#include "binder/binder.h"
#include "catalog/entries/view_entry.h"

namespace sw {

struct CapturedQuery {
  ViewQuery query;
  std::vector<ResultColumn> columns;
};

// Throws what binding does.
CapturedQuery capture_view_query(const ast::Select& select, const BindContext& context,
                                 Variables* parameters = nullptr);

// The same, with the meanings that the names had when the view was made.
CapturedQuery capture_view_query(const FormerViewText& former, const BindContext& context);

}  // namespace sw
