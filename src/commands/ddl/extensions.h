// What the statements that serve every kind of object leave to extensions.
#pragma once

#include "commands/command.h"
#include "index/index_shape.h"

namespace sw {

void move_extension(Command& command, const std::string& name, const std::string& schema);
void comment_on_extension(Command& command, const ExtensionEntry& extension,
                          const std::string& text);
// Throws for plpgsql.
void check_extension_is_removable(const CatalogObject& extension);

// Throws 42704 if the column's class is an extension's, and `written` does not find it there.
void check_extension_class(Command& command, std::string_view method, const IndexColumn& column,
                           const ast::QualifiedName& written);

}  // namespace sw
