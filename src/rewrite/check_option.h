// The expression that enforces a view's WITH CHECK OPTION.
#pragma once

#include "binder/bound_query.h"
#include "catalog/catalog_snapshot.h"

namespace sw {

// Throws 44000, when it is evaluated, unless `condition` is true of the table's `row`.
ExprPtr make_check_option(const ExprPtr& condition, const Relation& view, const TableSource& row,
                          const CatalogSnapshot& catalog);

}  // namespace sw
