// The bound on nesting, for whatever makes JSON.
#pragma once

#include "base/sql_error.h"
#include "base/stack_depth.h"
#include "types/json/json.h"

namespace sw {

inline void check_json_depth(int depth) {
  check_stack_depth();
  const int limit = nesting_limit_of_thread(kMaxJsonDepth);
  if (depth <= limit) return;
  throw SqlError(SqlState::kStatementTooComplex, "JSON is nested too deeply")
      .detail(fmt::format("Arrays and objects may nest {} levels deep.", limit));
}

}  // namespace sw
