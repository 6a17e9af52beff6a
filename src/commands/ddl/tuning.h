// What ALTER sets only for it to be shown and dumped. Each value is checked as PostgreSQL would
// check it, so that the dump restores there.
#pragma once

#include "commands/command.h"

namespace sw {

LockMode lock_needed_for(const ast::alter::Tune& action);
void alter(Command& command, const TableEntry& table, const ast::alter::Tune& action);

void set_storage(Column& column, std::string_view word);
void set_compression(Column& column, std::string_view word);
void set_index_statistics(Command& command, const IndexEntry& index,
                          const ast::alter::SetStatistics& action);

// Throws 22023 for one that is too low, and lowers one that is too high, with a warning.
std::int32_t checked_statistics_target(Command& command, std::int64_t target);

}  // namespace sw
