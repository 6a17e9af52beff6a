// Adding constraints to a table that is in the catalog. Its rows are left to RowValidation, except
// that building an index checks them against its constraint.
#pragma once

#include "commands/command.h"

namespace sw {

// The weakest lock on the table under which add_constraint() may be called.
LockMode lock_needed_to_add(const ast::Constraint& constraint);

// For the index of a key or an exclusion. create_index() fills in the oid of a new constraint.
std::optional<Deferral> deferral_of(const ast::Constraint& constraint, Oid oid = kNoOid);

void add_constraint(Command& command, Oid table, const ast::Constraint& constraint);
// Those of a CREATE TABLE or an ADD COLUMN, in the order that lets one rely on another, and without
// the keys that repeat another.
std::vector<ast::Constraint> in_creation_order(std::vector<ast::Constraint> constraints);

// Throws 42P16.
void require_no_primary_key(Command& command, Oid table);
// Takes an ACCESS EXCLUSIVE lock, unless the column is NOT NULL already.
void set_not_null(Command& command, Oid table, ColumnNo column);

void sort_checks(TableEntry& table);

}  // namespace sw
