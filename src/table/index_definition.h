// Everything that a table needs to know to maintain one of its indexes.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "expr/expr.h"
#include "expr/user_function.h"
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
  // It is its own commutator, and the method can search by it.
  const Function& operator_of(std::size_t key) const {
    return *function_of(operators.size() == 1 ? *conflict : *conflict->args[key]);
  }

  // The name of each key's operator, such as = or &&, by which it is found again for a new type.
  std::vector<std::string> operators;
  // The AND of those operators, over a row made of one row's keys and then the other's.
  ExprPtr conflict;
};

// A deferrable constraint lets a write break it, provided that it holds again by the end of the
// statement, or if it is deferred, of the transaction.
struct Deferral {
  // The oid by which SET CONSTRAINTS knows it.
  std::uint32_t constraint = 0;
  bool is_initially_deferred = false;
};

struct IndexDefinition {
  const AccessMethod* method = nullptr;
  IndexShape shape;
  // The keys, then the included columns. Immutable expressions over the table's column numbers.
  std::vector<ExprPtr> values;
  // Null unless the index is partial.
  ExprPtr predicate;
  std::optional<Exclusion> exclusion;
  std::optional<Deferral> deferral;

  bool has_constraint() const { return shape.unique || exclusion; }
  bool calls_user_function() const {
    const auto calls = [](const ExprPtr& expr) { return expr && sw::calls_user_function(*expr); };
    return calls(predicate) || std::ranges::any_of(values, calls);
  }
};

}  // namespace sw
