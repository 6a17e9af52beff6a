// What all the types that users define have in common.
#pragma once

#include <memory>
#include <string>

#include "commands/command.h"

namespace sw {

// Takes no lock. Null if there is no such type. Throws 42809 for a built-in or an array type and
// for the row type of a table or a view, and if `kind` is kDomain, for any other than a domain.
ObjectPtr find_user_type(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name);

// Gives a new type its name, schema, owner and oids. Throws 42710 if the name is taken.
void place_type(Command& command, TypeEntry& type, const ast::QualifiedName& name);
// Adds it to the catalog, once it is placed and defined.
void put_new_type(Command& command, const std::shared_ptr<TypeEntry>& type);

// RENAME and SET SCHEMA, for a type that is locked. Throws 42710 if the name is taken.
void move_type(Command& command, Oid type, Oid schema, const std::string& name);

}  // namespace sw
