// Finds what a column reference means, looking from the innermost scope outwards.
#pragma once

#include <string_view>
#include <vector>

#include "binder/scope.h"

namespace sw {

// `a`, `t.a`, `s.t.a`; or, for `t` and `t.*`, the whole row as a record.
ExprPtr resolve_column(Scope& scope, const ast::ColumnRef& reference, int offset);

// The columns that `*` or `t.*` stands for.
std::vector<RangeColumn> expand_star(Scope& scope, const ast::ColumnRef& reference, int offset);

// Whether this very scope has a column of the name.
bool has_local_column(const Scope& scope, std::string_view name, int offset);

// Null unless the name is that of a system column.
const Type* system_column_type(std::string_view name);

std::string_view system_column_name(SystemColumn column);

// Whether resolve_column() or expand_star() would find what the reference names.
bool names_column_or_range(Scope& scope, const ast::ColumnRef& reference, int offset);

}  // namespace sw
