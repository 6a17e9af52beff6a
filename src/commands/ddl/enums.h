// Enumerated types.
#pragma once

#include <string>

#include "commands/command.h"

namespace sw {

// Takes no lock. Null if there is no such type; throws 42809 for a built-in or an array type.
EnumPtr find_enum(Command& command, const ast::QualifiedName& name);
// Throws 42704 instead.
EnumPtr require_enum(Command& command, const ast::QualifiedName& name);

// RENAME and SET SCHEMA, for a type that is locked. Throws 42710 if the name is taken.
void move_enum(Command& command, Oid type, Oid schema, const std::string& name);

// Gives an entry that has its oid and its labels a Type of its own, and the other oids.
void register_enum(Command& command, EnumEntry& entry);

}  // namespace sw
