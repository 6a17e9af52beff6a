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
  const EvalContext eval{.format = {.settings = &catalog.transaction().settings()}};
  CommandContext context{.catalog = catalog, .eval = eval, .notices = notices};
  Command command(context);
  work(command, command.latest()->dependents_of(catalog.temporary_schema()));
}

}  // namespace

void run_on_commit_actions(CatalogSession& catalog) {
  with_temporary_relations(catalog, [&](Command& command, const std::vector<ObjectPtr>& relations) {
    DropPlan plan(command);
    for (const ObjectPtr& relation : relations) {
      const auto* table = relation->as<TableEntry>();
      if (table == nullptr) continue;
      if (table->on_commit == TableEntry::OnCommit::kDrop) plan.add(table->oid);
      if (table->on_commit == TableEntry::OnCommit::kDeleteRows && table->table->page_count() > 0) {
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
    for (const ObjectPtr& relation : relations) plan.add(relation->oid);
    plan.execute_quietly();
  });
  catalog.drop_temporary_schema();
}

}  // namespace sw
