// Everything that a table needs to know to maintain one of its indexes.
#pragma once

#include <optional>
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

// EXCLUDE: no two rows may satisfy every operator with their keys.
struct Exclusion {
  // One for each key, such as = or &&. Each is its own commutator, and the method can search by it.
  std::vector<std::string> operators;
  // The AND of those operators, over a row made of one row's keys and then the other's.
  ExprPtr conflict;
};

struct IndexDefinition {
  const AccessMethod* method = nullptr;
  IndexShape shape;
  // The keys, then the included columns. Immutable expressions over the table's column numbers.
  std::vector<ExprPtr> values;
  // Null unless the index is partial.
  ExprPtr predicate;
  std::optional<Exclusion> exclusion;

  bool has_constraint() const { return shape.unique || exclusion; }
};

}  // namespace sw
