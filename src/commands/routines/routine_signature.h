// The parameters and the result of a new routine, and the rules for replacing an old one.
#pragma once

#include <span>

#include "catalog/entries/routine_entry.h"
#include "commands/command.h"

namespace sw {

// 42P13.
SqlError invalid_routine(std::string message);

// As pg_proc spells SAFE, RESTRICTED and UNSAFE. Throws 42601 for any other word.
char parallel_safety(const std::string& word);

// Requires: the routine has its form.
void define_parameters(Command& command, std::span<const ast::RoutineParameter> written,
                       RoutineEntry& routine);

// Throws unless the routine's inputs decide what `type` stands for.
void check_is_determined(ColumnType type, const RoutineEntry& routine);

// Gives it an oid: a new one, or that of the routine that it replaces, along with what that keeps.
void take_routine_identity(Command& command, RoutineEntry& routine, bool or_replace);

}  // namespace sw
