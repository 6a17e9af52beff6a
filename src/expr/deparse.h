// Spells expressions as SQL, the way PostgreSQL does in EXPLAIN and pg_get_expr(): clients parse
// it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "expr/expr.h"

namespace sw {

struct DeparseOptions {
  // Returns the column's name, already quoted and qualified.
  std::function<std::string(ColumnId)> column_name;
  // Optional, for spelling a lifted literal as a constant. The default is "$1" for index 0.
  std::function<std::string(const Expr&)> parameter_text;
  // Optional. The default is "(SubPlan 1)" for index 0.
  std::function<std::string(const Expr&)> subquery_text;
  FormatContext format;
  // Leaves out the parentheses that precedence makes needless.
  bool pretty = false;
};

std::string deparse(const Expr& expr, const DeparseOptions& options);

// As the target of a cast.
std::string deparse_type(ColumnType type, const FormatContext& format = {});

// The name of a function or an operator, with its schema if the search path would not find it.
std::string deparse_routine(const Function& routine, const FormatContext& format);

// A constant: 42, 'abc'::text, NULL::integer.
std::string deparse_constant(ColumnType type, Value value, const FormatContext& format = {});

}  // namespace sw
