// The ends of temporary relations.
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/table_storage.h"
#include "table/table.h"

namespace sw {
namespace {

class DiscardedNotices final : public NoticeSink {
 public:
  void notice(Severity /*severity*/, const Diagnostic& /*diagnostic*/) override {}
};

// Runs `work` as a command that no client has asked for, on the session's temporary relations.
void with_temporary_relations(CatalogSession& catalog,
                              FunctionRef<void(Command&, const std::vector<ObjectPtr>&)> work) {
  DiscardedNotices notices;
  const EvalContext eval{.format = {.settings = &catalog.settings()}};
  CommandContext context{.catalog = catalog, .eval = eval, .notices = notices};
  Command command(context);
  work(command, command.latest()->dependents_of(catalog.temporary_schema()));
}

void check_no_row_is_orphaned(Command& command, const TableEntry& emptied) {
  for (const ReferencingKey& key : command.latest()->keys_referencing(emptied.oid)) {
    if (key.table->on_commit == TableEntry::OnCommit::kDeleteRows) continue;
    throw SqlError(SqlState::kFeatureNotSupported,
                   "unsupported ON COMMIT and foreign key combination")
        .detail(fmt::format(
            "Table \"{}\" references \"{}\", but they do not have the same ON COMMIT setting.",
            key.table->name, emptied.name));
  }
}

}  // namespace

void run_on_commit_actions(CatalogSession& catalog) {
  with_temporary_relations(catalog, [&](Command& command, const std::vector<ObjectPtr>& relations) {
    DropPlan plan(command);
    for (const ObjectPtr& relation : relations) {
      const auto* table = relation->as<TableEntry>();
      if (table == nullptr) continue;
      if (table->on_commit == TableEntry::OnCommit::kDrop) plan.add({table->oid});
      if (table->on_commit != TableEntry::OnCommit::kDeleteRows) continue;
      check_no_row_is_orphaned(command, *table);
      if (table->table->page_count() > 0) {
        catalog.lock_relation(table->oid, LockMode::kAccessExclusive);
        truncate_table(command, *table);
      }
    }
    plan.execute_quietly();
  });
}

void drop_temporary_relations(CatalogSession& catalog) {
  if (catalog.temporary_schema() == kNoOid) return;
  with_temporary_relations(catalog, [&](Command& command, const std::vector<ObjectPtr>& relations) {
    DropPlan plan(command);
    for (const ObjectPtr& relation : relations) plan.add({relation->oid});
    plan.execute_quietly();
  });
  catalog.drop_temporary_schema();
}

}  // namespace sw
