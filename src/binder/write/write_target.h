// What the kinds of write share: the table, and assignments to its columns.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "binder/query/query_draft.h"

namespace sw {

// Locks the table and adds its range to the scope. `verb` completes "cannot ... view". For a view
// it gives the table beneath, and sets the scope's `written_view`. A view that has an INSTEAD OF
// trigger for the write counts as a table.
TableSource open_write_target(const ast::TableRef& reference, std::string_view verb, Scope& scope);
// What the statement names: that table, or the view over it.
const Relation& named_target(const TableSource& target, const Scope& scope);

// Throws 42703.
ColumnNo find_target_column(const Relation& table, const ast::ColumnTarget& target);

// What the column gets when no value is given for it.
ExprPtr default_value_of(const Column& column, const StatementState& statement);

// 428C9, for a value given to a generated column or to an identity that is GENERATED ALWAYS.
SqlError default_in_part_error(const ast::ColumnTarget& target);
SqlError generated_always_error(const Column& column, std::string message);

SetList bind_assignments(std::span<const ast::Assignment> assignments, const Relation& written,
                         Scope& scope);

}  // namespace sw
