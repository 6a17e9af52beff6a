// ALTER TABLE. Its actions run one after another, under the strongest lock that any of them needs.
#include <algorithm>

#include "commands/access/ownership.h"
#include "commands/access/roles.h"
#include "commands/ddl/alter_column.h"
#include "commands/ddl/constraints.h"
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/foreign_keys.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/sequences.h"
#include "commands/ddl/storage_options.h"
#include "commands/ddl/table_storage.h"
#include "commands/statements.h"

namespace sw {

static void alter(Command& command, const TableEntry& table,
                  const ast::alter::AddConstraint& action) {
  add_constraint(command, table.oid, action.constraint);
}

static void alter(Command& command, const TableEntry& table,
                  const ast::alter::DropConstraint& action) {
  if (!has_constraint(command, table, action.name)) {
    const SqlError error = missing_constraint(table, action.name);
    if (!action.if_exists) throw SqlError(error);
    command.notice(fmt::format("{}, skipping", error.what()));
    return;
  }
  if (const IndexPtr index = find_key_constraint(command, table, action.name)) {
    DropPlan plan(command);
    plan.add(index->oid);
    plan.execute(action.cascade,
                 fmt::format("constraint {} on {}", action.name, command.describe(table)));
    return;
  }
  for (const ForeignKey& key : table.foreign_keys) {
    if (key.name != action.name) continue;
    command.catalog().lock_relation(key.referenced_table, LockMode::kAccessExclusive);
  }
  const auto is_named = [&](const auto& constraint) { return constraint.name == action.name; };
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    std::erase_if(entry.checks, is_named);
    std::erase_if(entry.foreign_keys, is_named);
  });
}

// Writers have enforced the constraint since it was added, so they need not be kept out.
static void alter(Command& command, const TableEntry& table,
                  const ast::alter::ValidateConstraint& action) {
  if (!has_constraint(command, table, action.name)) throw missing_constraint(table, action.name);
  if (find_key_constraint(command, table, action.name) != nullptr) {
    throw SqlError(
        SqlState::kWrongObjectType,
        fmt::format("constraint \"{}\" of relation \"{}\" is not a foreign key or check constraint",
                    action.name, table.name));
  }
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    for (CheckConstraint& check : entry.checks) {
      if (check.name != action.name || check.is_validated) continue;
      validate_check(command, table, check);
      check.is_validated = true;
    }
    for (ForeignKey& key : entry.foreign_keys) {
      if (key.name != action.name || key.is_validated) continue;
      validate_foreign_key(command, table, key);
      key.is_validated = true;
    }
  });
}

static void alter(Command& command, const TableEntry& table,
                  const ast::alter::AlterConstraint& action) {
  if (!has_constraint(command, table, action.name)) throw missing_constraint(table, action.name);
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    const auto key = std::ranges::find(entry.foreign_keys, action.name, &ForeignKey::name);
    if (key == entry.foreign_keys.end()) {
      throw SqlError(
          SqlState::kWrongObjectType,
          fmt::format("constraint \"{}\" of relation \"{}\" is not a foreign key constraint",
                      action.name, table.name));
    }
    key->is_deferrable = action.deferrable;
    key->is_initially_deferred = action.initially_deferred;
  });
}

static void alter(Command& command, const TableEntry& table, const ast::alter::SetOptions& action) {
  const CatalogSnapshotPtr before = command.latest();
  command.update<TableEntry>(
      table.oid, [&](TableEntry& entry) { apply_options(entry, action.options, action.reset); });
  reconfigure_table(command, table.oid, before);
}

static void check_keys_allow(Command& command, const TableEntry& table, Lifespan lifespan) {
  const auto refuse_if = [&](const TableEntry& other, Lifespan forbidden, std::string_view why) {
    if (other.oid == table.oid || other.lifespan != forbidden) return;
    throw SqlError(SqlState::kInvalidTableDefinition,
                   fmt::format("could not change table \"{}\" to {} table \"{}\"", table.name, why,
                               other.name));
  };
  if (lifespan == Lifespan::kPermanent) {
    for (const ForeignKey& key : table.foreign_keys) {
      refuse_if(*command.get<TableEntry>(key.referenced_table), Lifespan::kUnlogged,
                "logged because it references unlogged");
    }
    return;
  }
  for (const ReferencingKey& key : command.latest()->keys_referencing(table.oid)) {
    refuse_if(*key.table, Lifespan::kPermanent, "unlogged because it is referenced by logged");
  }
}

static void alter(Command& command, const TableEntry& table,
                  const ast::alter::SetPersistence& action) {
  if (table.lifespan == Lifespan::kTemporary) {
    throw SqlError(
        SqlState::kInvalidTableDefinition,
        fmt::format("cannot change logged status of table \"{}\" because it is temporary",
                    table.name));
  }
  const Lifespan lifespan = lifespan_of(action.persistence);
  if (lifespan == table.lifespan) return;
  check_keys_allow(command, table, lifespan);
  TableEntry changed = table;
  changed.lifespan = lifespan;
  rewrite_table(command, std::move(changed), {}, command.latest()->indexes_of(table.oid));
  for (const SequencePtr& sequence : sequences_owned_by(command, table.oid)) {
    command.catalog().lock_relation(sequence->oid, LockMode::kAccessExclusive);
    command.update_relation(sequence->oid, [&](Relation& entry) { entry.lifespan = lifespan; });
  }
}

static void alter(Command& command, const Relation& relation, const ast::alter::SetOwner& action) {
  change_owner(command, relation, *require_role(command, action.owner));
}

namespace {

LockMode lock_for_action(const ast::alter::Action& action) {
  if (const auto* add = std::get_if<ast::alter::AddConstraint>(&action)) {
    return lock_needed_to_add(add->constraint);
  }
  const bool spares_writers = std::holds_alternative<ast::alter::ValidateConstraint>(action) ||
                              std::holds_alternative<ast::alter::SetStatistics>(action) ||
                              std::holds_alternative<ast::alter::SetOptions>(action);
  return spares_writers ? LockMode::kShareUpdateExclusive : LockMode::kAccessExclusive;
}

// Drops come first and constraints last, whatever the order in which they were written.
int pass_of_action(const ast::alter::Action* action) {
  if (std::holds_alternative<ast::alter::DropConstraint>(*action)) return 0;
  if (std::holds_alternative<ast::alter::DropColumn>(*action)) return 0;
  if (std::holds_alternative<ast::alter::AddConstraint>(*action)) return 2;
  return std::holds_alternative<ast::alter::ValidateConstraint>(*action) ? 3 : 1;
}

void alter_other_relation(Command& command, const Relation& relation,
                          const ast::alter::Action& action) {
  const auto* options = std::get_if<ast::alter::SetOptions>(&action);
  const auto* index = relation.as<IndexEntry>();
  if (const auto* owner = std::get_if<ast::alter::SetOwner>(&action)) {
    alter(command, relation, *owner);
  } else if (options != nullptr && index != nullptr) {
    const CatalogSnapshotPtr before = command.latest();
    command.update<IndexEntry>(index->oid, [&](IndexEntry& entry) {
      apply_options(entry, options->options, options->reset);
    });
    reconfigure_table(command, index->table, before);
  } else {
    throw wrong_kind(relation, ObjectKind::kTable);
  }
}

}  // namespace

std::string execute(const ast::AlterTable& statement, Command& command) {
  std::string tag = fmt::format("ALTER {}", keyword_of(statement.kind));
  LockMode mode = LockMode::kShareUpdateExclusive;
  std::vector<const ast::alter::Action*> actions;
  for (const ast::alter::Action& action : statement.actions) {
    mode = std::max(mode, lock_for_action(action));
    actions.push_back(&action);
  }
  std::ranges::stable_sort(actions, {}, pass_of_action);

  const RelationPtr opened = command.open_relation(statement.name, mode, statement.if_exists);
  if (opened == nullptr) return tag;
  check_kind_for_alter(*opened, statement.kind);
  command.refuse_while_read(*opened, "ALTER TABLE");
  for (const ast::alter::Action* action : actions) {
    const RelationPtr relation = command.get<Relation>(opened->oid);
    if (const auto* table = relation->as<TableEntry>()) {
      std::visit([&](const auto& node) { alter(command, *table, node); }, *action);
    } else {
      alter_other_relation(command, *relation, *action);
    }
  }
  return tag;
}

}  // namespace sw
