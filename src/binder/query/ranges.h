// Brings the names of FROM items, and of the tables that statements write, into a scope.
#pragma once

#include <optional>

#include "binder/scope.h"

namespace sw {

// Applies the alias, and adds the range to the scope.
FromRange& add_range(FromRange range, const ast::Alias& alias, Scope& scope);

// A relation, with the names that its columns go by: those of today, unless a view of format 1
// remembers others.
struct NamedRelation {
  RelationPtr relation;
  // By column number; empty for a column that is not to be seen.
  std::vector<std::string> column_names;
};

// Looks the relation up and locks it. Throws 42P01.
NamedRelation open_relation(const ast::TableRef& reference, LockMode mode,
                            StatementState& statement);

// Gives ids to the columns of a relation that is not a view, and adds its range to the scope.
TableSource add_table_range(const NamedRelation& named, const ast::TableRef& reference,
                            Scope& scope);

// A reference in FROM to a relation of any kind.
FromItemPtr bind_relation_reference(const ast::TableRef& reference, Scope& scope);

}  // namespace sw
