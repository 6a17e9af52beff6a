// Finding routines, operators and casts by their signatures, and giving them their names.
#pragma once

#include <span>
#include <vector>

#include "catalog/entries/operator_entry.h"
#include "commands/command.h"

namespace sw {

// As a routine keeps it: with no modifier but that of a domain.
ColumnType resolve_routine_type(Command& command, const ast::RoutineType& type);

// The function, built in or not, that has this name and signature. Throws if there is none.
const Function& require_function(Command& command, const ast::QualifiedName& name);

// Requires: has_signature(kind). Takes no lock. If there is none it throws, or with `if_exists`
// says so and gives null.
ObjectPtr find_by_signature(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name,
                            bool if_exists = false);

// Whether GRANT ... ON ALL ... IN SCHEMA covers it.
bool is_of_kind(const RoutineEntry& routine, ast::ObjectKind kind);

// Gives a new routine or operator its name, schema, database and owner.
void place_callable(Command& command, CallableEntry& entry, const ast::QualifiedName& name);
// Locks and returns what already has the entry's name and inputs, or else claims those and gives
// null.
ObjectPtr claim_signature(Command& command, const CatalogObject& entry);

// RENAME and SET SCHEMA. Either of the last two may be null, for no change.
void move_callable(Command& command, const ast::ObjectRef& object, const std::string* schema,
                   const std::string* name);

}  // namespace sw
