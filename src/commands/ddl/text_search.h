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

// Throws 2BP01 for a member of an extension.
void check_search_object_is_removable(Command& command, const CatalogObject& object);
// Makes the extension's dictionary, if it has one, or moves that to the extension's new schema.
void place_extension_dictionary(Command& command, const ExtensionEntry& extension);

void rename_search_object(Command& command, const ast::Rename& statement);
void move_search_object(Command& command, const ast::SetSchema& statement);

}  // namespace sw
