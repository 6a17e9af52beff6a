// Copying a template database: its objects under new oids, and the rows of its tables.
#pragma once

#include "commands/command.h"

namespace sw {

// Requires: no other session is connected to `source`, or can connect.
void clone_database(Command& command, Oid source, Oid target);

}  // namespace sw
