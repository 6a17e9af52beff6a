// Everything that a table needs to know to maintain one of its indexes.
#pragma once

#include <string>
#include <vector>

#include "expr/expr.h"
#include "index/access_method.h"

namespace sw {

// Only errors use these.
struct IndexNames {
  std::string schema;
  std::string table;
  std::string index;
  // As a key's columns are listed in a violation: "id", "lower(email)".
  std::vector<std::string> keys;
};

struct IndexDefinition {
  const AccessMethod* method = nullptr;
  IndexShape shape;
  // The keys, then the included columns. Immutable expressions over the table's column numbers.
  std::vector<ExprPtr> values;
  // Null unless the index is partial.
  ExprPtr predicate;
};

}  // namespace sw
