// Defining and building indexes.
//
// All of it runs under a SHARE UPDATE EXCLUSIVE lock on the table, which keeps out other DDL but
// no reader or writer, and with no snapshot held.
#pragma once

#include "commands/command.h"

namespace sw {

inline constexpr LockMode kIndexChangeLock = LockMode::kShareUpdateExclusive;

// An entry that is complete but for its place, its name and its file.
IndexEntry define_index(Command& command, const TableEntry& table,
                        const ast::CreateIndex& statement);

// Names it (by itself if `name` is empty), builds it and adds it to the catalog.
void create_index(Command& command, const TableEntry& table, IndexEntry index, std::string name);

// Whether the rows that a table has must satisfy the constraint of an index that is built on it.
enum class OldRows { kChecked, kUnchecked };

// Builds a file for an index that has its place, and puts the entry in the catalog. Any file that
// it had before is the caller's to drop. `activity` is a literal, for the progress view.
void build_index_file(Command& command, const TableEntry& table, IndexEntry index,
                      std::string_view activity, OldRows old_rows = OldRows::kChecked);

// Puts the entry in the catalog with a new file, and retires the one that it has.
void rebuild_index(Command& command, const IndexEntry& index, OldRows old_rows = OldRows::kChecked);

// Tells an open table and its indexes their present names and options, now and after a rollback.
// Called with the catalog as it was before the change.
void reconfigure_table(Command& command, Oid table, const CatalogSnapshotPtr& before);

// Throws 0A000 unless it is one of the collations that sort by code point.
// Returns its oid, or kNoOid if there is none.
Oid check_collation(Command& command, const std::optional<ast::QualifiedName>& collation,
                    const Type& type);

}  // namespace sw
