// Brings a folder of format 1 up to format 2. docs/internals/storage.md has the reasoning.
//
// A migration must be safe to run again, because the folder is marked only after the last one, and
// a crash before that starts them over. It must not fail on account of what a table holds.
#pragma once

namespace sw {

class Database;
struct IndexEntry;

// Does nothing to a folder of the present format. Requires: no session or background thread runs.
void upgrade_folder(Database& database);

// Whether this release might compute other keys, or choose other rows, than format 1 did.
bool is_rebuilt_by_upgrade(const IndexEntry& index);

// Tells of each index that an upgrade has left invalid, and what to do about it.
void warn_of_invalid_indexes(const Database& database);

}  // namespace sw
