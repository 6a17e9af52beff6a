#include "catalog/triggers.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/schemas.h"
#include "commands/inner_query.h"
#include "commands/statements.h"
#include "executor/deferred_checks.h"

namespace sw {
namespace {

// Constraint names are unique only within a table, so a name may mean several. Returns whether the
// schema has any.
bool find_deferrable_keys(Command& command, const SchemaEntry& schema, const std::string& name,
                          bool is_deferred, std::vector<Oid>& keys) {
  bool found = false;
  for (const ObjectPtr& object : command.latest()->objects_in(schema.database)) {
    const auto* table = object->as<TableEntry>();
    if (table == nullptr || table->parent != schema.oid) continue;
    if (!has_constraint(command, *table, name)) continue;
    found = true;
    const std::size_t known = keys.size();
    for (const ForeignKey& key : table->foreign_keys) {
      if (key.name == name && key.is_deferrable) keys.push_back(key.oid);
    }
    const IndexPtr index = find_key_constraint(command, *table, name);
    if (index != nullptr && index->definition.deferral) keys.push_back(index->constraint_oid);
    const TriggerPtr trigger = find_constraint_trigger(*command.latest(), table->oid, name);
    if (trigger != nullptr && trigger->is_deferrable) keys.push_back(trigger->constraint_oid);
    if (keys.size() == known && is_deferred) {
      throw SqlError(SqlState::kWrongObjectType,
                     fmt::format("constraint \"{}\" is not deferrable", name));
    }
  }
  return found;
}

void find_named_keys(Command& command, const ast::QualifiedName& name, bool is_deferred,
                     std::vector<Oid>& keys) {
  std::vector<SchemaPtr> schemas = command.catalog().search_path(true);
  if (!command.resolve(name).schema.empty()) {
    schemas = {lock_schema(command, name.schema, LockMode::kAccessShare)};
  }
  for (const SchemaPtr& schema : schemas) {
    if (find_deferrable_keys(command, *schema, name.name, is_deferred, keys)) return;
  }
  throw SqlError(SqlState::kUndefinedObject,
                 fmt::format("constraint \"{}\" does not exist", name.name));
}

}  // namespace

std::string execute(const ast::SetConstraints& statement, Command& command) {
  DeferredChecks* checks = command.context().deferred_checks;
  if (checks == nullptr) throw unsupported("SET CONSTRAINTS");
  if (!command.context().in_transaction_block) {
    command.report(Severity::kWarning,
                   {.state = SqlState::kNoActiveSqlTransaction,
                    .message = "SET CONSTRAINTS can only be used in transaction blocks"});
  }
  std::vector<Oid> keys;
  for (const ast::QualifiedName& name : statement.constraints) {
    find_named_keys(command, name, statement.deferred, keys);
  }
  if (!keys.empty() || statement.constraints.empty()) {
    const CommandFrame frame(command, kNoOid, Snapshot::Age::kLatest);
    checks->set_mode(keys, statement.deferred, frame.context());
  }
  return "SET CONSTRAINTS";
}

}  // namespace sw
