// What the kinds of write share: the table, and assignments to its columns.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "binder/query/query_draft.h"
#include "catalog/trigger_call.h"

namespace sw {

// Locks the table and adds its range to the scope. `verb` completes "cannot ... view".
// A view is the target if it has an INSTEAD OF trigger for the operation, which MERGE leaves out.
TableSource open_write_target(const ast::TableRef& reference, std::string_view verb, Scope& scope,
                              std::optional<TriggerCall::Operation> operation = {});

// Throws 42703.
ColumnNo find_target_column(const Relation& table, const ast::ColumnTarget& target);

// What the column gets when no value is given for it.
ExprPtr default_value_of(const Column& column, const StatementState& statement);

// 428C9, for a value given to a generated column or to an identity that is GENERATED ALWAYS.
SqlError generated_always_error(const Column& column, std::string message);

SetList bind_assignments(std::span<const ast::Assignment> assignments, const Relation& table,
                         Scope& scope);

}  // namespace sw
