// The actions of ALTER TABLE that concern one column. Each requires an ACCESS EXCLUSIVE lock.
#pragma once

#include "commands/command.h"

namespace sw {

struct PendingRewrite;

// Leaves the rows and the constraints to the caller. Returns false if IF NOT EXISTS applies.
bool add_column(Command& command, const TableEntry& table, const ast::alter::AddColumn& action,
                PendingRewrite& rewrite);

void alter(Command& command, const TableEntry& table, const ast::alter::DropColumn& action);
// Of a composite type too.
void drop_column(Command& command, const Relation& table, const ast::alter::DropColumn& action);
void alter(Command& command, const TableEntry& table, const ast::alter::SetDefault& action);
void alter(Command& command, const TableEntry& table, const ast::alter::SetNotNull& action);
void alter(Command& command, const TableEntry& table, const ast::alter::AddIdentity& action);
void alter(Command& command, const TableEntry& table, const ast::alter::SetIdentity& action);
void alter(Command& command, const TableEntry& table, const ast::alter::DropIdentity& action);
void alter(Command& command, const TableEntry& table, const ast::alter::DropExpression& action);
void alter(Command& command, const TableEntry& table, const ast::alter::SetStatistics& action);

void forget_column_statistics(Command& command, Oid table, ColumnNo column);

}  // namespace sw
