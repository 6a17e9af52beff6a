// Defining foreign keys, and checking the rows that a table already has. The executor enforces
// them from then on.
#pragma once

#include "commands/command.h"

namespace sw {

// On both tables. It keeps out the writers, which would not know of the new key.
inline constexpr LockMode kForeignKeyLock = LockMode::kShareRowExclusive;

// Looks at no rows.
void add_foreign_key(Command& command, Oid table, const ast::Constraint& constraint,
                     const ast::ForeignKeyConstraint& definition);

// Throws 42804 unless each column can be compared with the one that it refers to.
void check_foreign_key_types(Command& command, const TableEntry& table, const ForeignKey& key);
// Throws 23503 for a row that refers to none.
void validate_foreign_key(Command& command, const TableEntry& table, const ForeignKey& key);

}  // namespace sw
