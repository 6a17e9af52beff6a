// What is done to a trigger once it exists, and TRUNCATE's firing of them.
#include "commands/ddl/triggers.h"

#include <algorithm>

#include "commands/ddl/drop_plan.h"
#include "commands/statements.h"
#include "executor/statement_frame.h"
#include "executor/triggers/trigger_queue.h"

namespace sw {
namespace {

TriggerPtr require_trigger(Command& command, const Relation& relation, const std::string& name) {
  if (TriggerPtr trigger = find_trigger(*command.latest(), relation.oid, name)) return trigger;
  throw SqlError(
      SqlState::kUndefinedObject,
      fmt::format("trigger \"{}\" for table \"{}\" does not exist", name, relation.name));
}

// PostgreSQL enforces a foreign key by triggers on both of its tables, which count among ALL.
void switch_foreign_keys(Command& command, const TableEntry& table, bool is_enabled) {
  std::vector<Oid> keys;
  for (const ForeignKey& key : table.foreign_keys) keys.push_back(key.oid);
  for (const ReferencingKey& referencing : command.latest()->keys_referencing(table.oid)) {
    keys.push_back(referencing.key->oid);
  }
  if (keys.empty()) return;
  if (!command.catalog().is_superuser()) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("permission denied: the foreign keys of \"{}\" count as system "
                               "triggers",
                               table.name))
        .hint("Use TRIGGER USER, which leaves them as they are.");
  }
  if (is_enabled) keys.clear();
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) { entry.disabled_keys = keys; });
}

}  // namespace

void alter(Command& command, const TableEntry& table, const ast::alter::SwitchTriggers& action) {
  using enum TriggerEntry::Firing;
  using Which = ast::alter::SwitchTriggers::Which;
  constexpr TriggerEntry::Firing kFirings[] = {kOrigin, kReplica, kAlways, kDisabled};
  const TriggerEntry::Firing firing = kFirings[static_cast<int>(action.firing)];

  if (action.which == Which::kAll) switch_foreign_keys(command, table, firing != kDisabled);
  const std::vector<TriggerPtr> triggers =
      action.which == Which::kNamed ? std::vector{require_trigger(command, table, action.name)}
                                    : triggers_of(*command.latest(), table.oid);
  for (const TriggerPtr& trigger : triggers) {
    if (trigger->firing == firing) continue;
    command.update<TriggerEntry>(trigger->oid, [&](TriggerEntry& entry) { entry.firing = firing; });
  }
}

std::string execute(const ast::DropTrigger& statement, Command& command) {
  const auto& [name, relation_name] = statement.trigger;
  const RelationPtr relation =
      command.open_relation(relation_name, LockMode::kAccessExclusive, statement.if_exists);
  if (relation == nullptr) return "DROP TRIGGER";
  if (statement.if_exists && find_trigger(*command.latest(), relation->oid, name) == nullptr) {
    command.notice(fmt::format("trigger \"{}\" for relation \"{}\" does not exist, skipping", name,
                               relation->name));
    return "DROP TRIGGER";
  }
  const TriggerPtr trigger = require_trigger(command, *relation, name);
  DropPlan plan(command);
  plan.add({trigger->oid});
  plan.execute(statement.cascade, command.describe(*trigger));
  return "DROP TRIGGER";
}

std::string execute(const ast::RenameTrigger& statement, Command& command) {
  const RelationPtr relation =
      command.open_relation(statement.trigger.relation, LockMode::kAccessExclusive);
  const TriggerPtr trigger = require_trigger(command, *relation, statement.trigger.name);
  const TriggerPtr namesake = find_trigger(*command.latest(), relation->oid, statement.new_name);
  if (namesake != nullptr && namesake != trigger) {
    throw duplicate_trigger(statement.new_name, *relation);
  }
  command.update_object(trigger->oid,
                        [&](CatalogObject& entry) { entry.name = statement.new_name; });
  return "ALTER TRIGGER";
}

std::string execute(const ast::CommentOnTrigger& statement, Command& command) {
  const RelationPtr relation = command.open_relation(statement.trigger.relation, kAttributeLock);
  command.update_object(require_trigger(command, *relation, statement.trigger.name)->oid,
                        [&](CatalogObject& entry) { entry.comment = statement.text; });
  return "COMMENT";
}

void with_truncate_triggers(Command& command, std::span<const Oid> tables,
                            FunctionRef<void()> truncate) {
  std::vector<TriggerSetPtr> sets;
  std::vector<RelationLock> in_use;
  for (const Oid table : tables) {
    in_use.push_back({table, LockMode::kRowExclusive});
    sets.push_back(TriggerSet::compile(command.get<Relation>(table),
                                       triggers_of(*command.latest(), table),
                                       TriggerOperation::kTruncate));
  }
  std::erase(sets, nullptr);
  if (sets.empty()) return truncate();

  const StatementFrame frame(command.context().session->frames(), {.relations = in_use});
  TriggerQueue queue(frame.context());
  for (const TriggerSetPtr& set : sets) queue.write_for(set).before_statement();
  truncate();
  for (const TriggerSetPtr& set : sets) queue.write_for(set).after_statement();
  queue.fire();
}

}  // namespace sw
