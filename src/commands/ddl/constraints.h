// Adding constraints to a table that is in the catalog, and checking its rows against them.
#pragma once

#include "commands/command.h"

namespace sw {

// The weakest lock on the table under which add_constraint() may be called.
LockMode lock_needed_to_add(const ast::Constraint& constraint);

// Checks the existing rows, unless the constraint is NOT VALID.
void add_constraint(Command& command, Oid table, const ast::Constraint& constraint);
// Those of a CREATE TABLE or an ADD COLUMN, in the order that lets one rely on another.
void add_constraints(Command& command, Oid table, std::vector<ast::Constraint> constraints);

// Throws 42P16.
void require_no_primary_key(Command& command, Oid table);
// Takes an ACCESS EXCLUSIVE lock, unless the column is NOT NULL already.
void set_not_null(Command& command, Oid table, ColumnNo column);

// These throw the violation that the first bad row makes.
void validate_not_null(Command& command, const TableEntry& table, ColumnNo column);
void validate_check(Command& command, const TableEntry& table, const CheckConstraint& check);

void sort_checks(TableEntry& table);

}  // namespace sw
