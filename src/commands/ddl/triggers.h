// What other commands need of triggers.
#pragma once

#include <span>

#include "catalog/triggers.h"
#include "commands/command.h"

namespace sw {

// Keeps writers out, so that none is between its first trigger and its last.
inline constexpr LockMode kTriggerChangeLock = LockMode::kShareRowExclusive;

// 42710.
SqlError duplicate_trigger(std::string_view name, const Relation& relation);

// ALTER TABLE ... ENABLE TRIGGER and DISABLE TRIGGER.
void alter(Command& command, const TableEntry& table, const ast::alter::SwitchTriggers& action);

// Calls `truncate` between the BEFORE and the AFTER TRUNCATE triggers of the tables, which are
// locked.
void with_truncate_triggers(Command& command, std::span<const Oid> tables,
                            FunctionRef<void()> truncate);

}  // namespace sw
