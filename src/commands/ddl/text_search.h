// What the statements that serve every kind of object need for those of text search.
#pragma once

#include "commands/command.h"

namespace sw {

inline bool is_search_kind(ast::ObjectKind kind) {
  return kind == ast::ObjectKind::kSearchConfiguration ||
         kind == ast::ObjectKind::kSearchDictionary;
}

// For changing or dropping it. If there is none, throws 42704, or with `if_exists` says so and
// gives null. Throws for a built-in one.
ObjectPtr find_search_object(Command& command, ast::ObjectKind kind, const ast::QualifiedName& name,
                             bool if_exists = false);

void rename_search_object(Command& command, const ast::Rename& statement);
void move_search_object(Command& command, const ast::SetSchema& statement);

}  // namespace sw
