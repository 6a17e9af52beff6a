// The constraints of a domain, ready to run. Immutable.
//
// A cast to a domain holds only its name, and asks the session for these as it runs. So defaults,
// views and cached plans obey a constraint from the moment that it is committed.
#pragma once

#include <string>
#include <vector>

#include "expr/compiled_expr.h"

namespace sw {

struct DomainRules {
  struct Check {
    std::string name;
    // Over a row that is the one value.
    CompiledExpr condition;
  };

  // As messages spell it.
  std::string name;
  ColumnType base;
  bool not_null = false;
  std::vector<Check> checks;
};

// Throws 23502 or 23514. `domain` is that of a ColumnType, and so may be the type of its arrays.
// Outside a session, where only stored values are seen again, it checks nothing.
void check_domain(const Type& domain, Value value, EvalContext& context);

}  // namespace sw
