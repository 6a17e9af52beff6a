// How an outline says which function or operator outside pg_catalog it means. See view_entry.h.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "expr/function.h"
#include "parser/ast/expr.h"

namespace sw {

// Its name in the outline. It joins `listed` if it is new, and not in pg_catalog.
ast::QualifiedName place_in_outline(const Function& routine, std::vector<Oid>& listed);

// A node with the same operands as `expr` that names what the binder has `chosen` for it. IN and
// BETWEEN are written out, since a dump must be able to qualify their operators. Nullopt if the
// node has no place for a name, or if its operands call for several operators of one name.
std::optional<ast::Expr> with_named_routines(const ast::Expr& expr,
                                             std::span<const Function* const> chosen,
                                             std::vector<Oid>& listed);

}  // namespace sw
