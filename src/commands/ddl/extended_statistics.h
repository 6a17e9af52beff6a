// The objects of CREATE STATISTICS, for the statements that serve every kind of object.
#pragma once

#include "commands/command.h"

namespace sw {

// Takes no lock. If there is none, throws 42704, or with `if_exists` says so and gives null.
ObjectPtr find_statistics(Command& command, const ast::QualifiedName& name, bool if_exists);

// RENAME and SET SCHEMA. An empty `new_schema` is the one that it has.
void move_statistics(Command& command, const ast::QualifiedName& name,
                     const std::string& new_schema, const std::string& new_name);

}  // namespace sw
