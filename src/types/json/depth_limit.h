// The bound on nesting that lets all JSON code recurse.
#pragma once

#include "base/sql_error.h"
#include "types/json/json.h"

namespace sw {

inline void check_json_depth(int depth) {
  if (depth <= kMaxJsonDepth) return;
  throw SqlError(SqlState::kStatementTooComplex, "JSON is nested too deeply")
      .detail(fmt::format("Arrays and objects may nest {} levels deep.", kMaxJsonDepth));
}

}  // namespace sw
