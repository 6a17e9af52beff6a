// A bound expression that remembers its syntax, for error positions and for lifting literals.
//
// A string literal, a NULL or an undeclared parameter has the type `unknown` until its context
// gives it one. No finished statement holds such an expression.
#pragma once

#include "expr/expr.h"
#include "types/builtin_types.h"

namespace sw {

namespace ast {
struct Expr;
}

// Where the expression's first token is.
int start_of(const ast::Expr& expr);

inline bool is_unknown(const Type& type) { return type.oid() == type_oid::kUnknown; }

struct Term {
  ExprPtr expr;
  // Null for what the binder made up.
  const ast::Expr* source = nullptr;

  const Type& type() const { return *expr->type.type; }
  bool is_unknown() const { return sw::is_unknown(type()); }
  int offset() const { return source == nullptr ? -1 : start_of(*source); }
};

}  // namespace sw
