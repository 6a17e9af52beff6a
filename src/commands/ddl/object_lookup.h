// Finding an object of any kind by the name that a statement gives it.
#pragma once

#include "commands/command.h"

namespace sw {

// Takes no lock. Any kind of relation finds every relation. Throws if there is none.
ObjectPtr require_object(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name);

// The same, but locks it, and throws 42501 unless the current user owns it or, for a role, may
// manage it.
ObjectPtr open_object(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name,
                      LockMode mode);

}  // namespace sw
