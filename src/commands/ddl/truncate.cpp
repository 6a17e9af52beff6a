// TRUNCATE gives each table new files, so it takes no time and can be rolled back.
#include <algorithm>

#include "commands/ddl/sequences.h"
#include "commands/ddl/table_storage.h"
#include "commands/ddl/triggers.h"
#include "commands/statements.h"

namespace sw {
namespace {

void add_referencing_tables(Command& command, bool cascade, std::vector<Oid>& tables) {
  for (std::size_t i = 0; i < tables.size(); ++i) {
    for (const ReferencingKey& referencing : command.latest()->keys_referencing(tables[i])) {
      const TableEntry& table = *referencing.table;
      if (std::ranges::find(tables, table.oid) != tables.end()) continue;
      if (!cascade) {
        throw SqlError(SqlState::kFeatureNotSupported,
                       "cannot truncate a table referenced in a foreign key constraint")
            .detail(fmt::format("Table \"{}\" references \"{}\".", table.name,
                                command.get<TableEntry>(tables[i])->name))
            .hint(
                fmt::format("Truncate table \"{}\" at the same time, or use TRUNCATE ... CASCADE.",
                            table.name));
      }
      command.catalog().require_any(table, privilege::kTruncate);
      if (command.catalog().lock_relation(table.oid, LockMode::kAccessExclusive) == nullptr)
        continue;
      command.notice(fmt::format("truncate cascades to table \"{}\"", table.name));
      tables.push_back(table.oid);
    }
  }
}

}  // namespace

std::string execute(const ast::Truncate& statement, Command& command) {
  std::vector<Oid> tables;
  for (const ast::QualifiedName& name : statement.tables) {
    const Oid table = require_table(command.open_relation_for(privilege::kTruncate, name,
                                                              LockMode::kAccessExclusive))
                          ->oid;
    if (std::ranges::find(tables, table) == tables.end()) tables.push_back(table);
  }
  add_referencing_tables(command, statement.cascade, tables);

  for (const Oid table : tables)
    command.refuse_while_read(*command.get<Relation>(table), "TRUNCATE");
  with_truncate_triggers(command, tables, [&] {
    for (const Oid table : tables) {
      truncate_table(command, *command.get<TableEntry>(table));
      if (!statement.restart_identity) continue;
      for (const SequencePtr& sequence : sequences_owned_by(command, table)) {
        command.require_ownership(*sequence);
        alter_sequence(command, sequence->oid, {{.name = "restart"}});
      }
    }
  });
  return "TRUNCATE TABLE";
}

}  // namespace sw
