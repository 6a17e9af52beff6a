// Turning the definition of a column into a column of a table.
#pragma once

#include "commands/command.h"

namespace sw {

// Throws if the table cannot take one more column with this name and type.
void check_new_column(const Relation& table, const std::string& name, ColumnType type);
// The same, whatever its type.
void check_room_for_column(const Relation& table, const std::string& name);
// Throws 42P16 for a pseudo-type or an array of one, whose values mean nothing outside this
// process.
void check_column_type(const std::string& name, ColumnType type);
// Throws 42701 if a system column has it.
void check_column_name(const std::string& name);
// Throws 0A000 if a system column has it. `verb` is such as "drop".
void refuse_system_column(std::string_view name, std::string_view verb);
// Throws 42703, or 0A000 for a system column.
ColumnNo column_to_alter(const TableEntry& table, std::string_view name);

// The next column of `table`, which needs its place but need not be in the catalog. Creates the
// sequence of a serial or identity column. Leaves out a written default or generation expression,
// which may name what comes later, and the constraints other than NOT NULL.
Column define_column(Command& command, const TableEntry& table,
                     const ast::ColumnDefinition& definition);

// Gives a new table a column for each of a query's. The first ones take `names`.
void add_result_columns(TableEntry& table, const std::vector<ResultColumn>& results,
                        const ast::NameList& names);

// Null for DEFAULT NULL. Locks the sequences that it names against being dropped.
ExprPtr bind_default(Command& command, const Column& column, const ast::Expr& value);
ExprPtr bind_generated(Command& command, const TableEntry& table, const Column& column,
                       const ast::Expr& value);
// Throws 42P17 if a generated column uses another.
void check_generated_columns(const TableEntry& table);

Column::Identity identity_of(ast::IdentityKind kind);

// Whether it, or its elements, are of a type that no stored value can have.
bool is_pseudo_type(const Type& type);

}  // namespace sw
