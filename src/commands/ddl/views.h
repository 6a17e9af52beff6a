// The actions of ALTER VIEW. The view must be locked.
#pragma once

#include "commands/command.h"

namespace sw {

void set_view_options(Command& command, Oid view, const ast::alter::SetOptions& action);
void set_view_default(Command& command, const Relation& view, const ast::alter::SetDefault& action);

}  // namespace sw
