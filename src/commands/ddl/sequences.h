// Sequences, both free-standing and behind serial and identity columns.
#pragma once

#include "commands/command.h"

namespace sw {

// Creates the sequence of a serial or identity column, and returns the column's default. The table
// need not be in the catalog yet.
ExprPtr create_column_sequence(Command& command, const TableEntry& table, const Column& column,
                               ColumnNo number, const ast::OptionList& options);

// ALTER SEQUENCE. With `type`, the sequence changes to that type too.
void alter_sequence(Command& command, Oid sequence, const ast::OptionList& options,
                    const Type* type = nullptr);

std::vector<SequencePtr> sequences_owned_by(Command& command, Oid table);
// The one from which an identity column takes its values.
SequencePtr identity_sequence_of(Command& command, const Column& column);
// The default of a column that takes its values from `sequence`.
ExprPtr make_next_value(Command& command, Oid sequence, ColumnType type);

}  // namespace sw
