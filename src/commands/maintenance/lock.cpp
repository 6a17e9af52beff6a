#include <set>

#include "base/stack_depth.h"
#include "commands/statements.h"

namespace sw {
namespace {

// Any of them will do.
Privileges privileges_to_lock(LockMode mode) {
  if (mode == LockMode::kAccessShare) return privilege::kSelect;
  const Privileges writes = privilege::kUpdate | privilege::kDelete | privilege::kTruncate;
  return mode == LockMode::kRowExclusive ? writes | privilege::kInsert : writes;
}

void check_may_lock(Command& command, const ast::QualifiedName& name, const RelationPtr& relation,
                    LockMode mode) {
  if (relation == nullptr) throw command.missing_relation(name);
  if (relation->kind == ObjectKind::kIndex || relation->kind == ObjectKind::kSequence ||
      relation->shown_kind() == ObjectKind::kMaterializedView) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("cannot lock relation \"{}\"", relation->name));
  }
  command.catalog().require_any(*relation, privileges_to_lock(mode));
}

// Locking a view locks what it reads, with the privileges of the view's owner.
void lock_view_sources(Command& command, const Relation& relation, const ast::Lock& statement,
                       std::set<Oid>& seen) {
  check_stack_depth();
  const auto* view = relation.as<ViewEntry>();
  if (view == nullptr || !seen.insert(view->oid).second) return;
  const Authority owner(*command.latest(), view->database,
                        view->is_security_invoker ? command.catalog().current_role() : view->owner);
  for (const ViewRange& named : view->query.ranges) {
    if (named.relation == kNoOid) continue;
    const RelationPtr source = command.get<Relation>(named.relation);
    if ((owner.privileges_on(*source) & privileges_to_lock(statement.mode)) == 0) {
      throw permission_denied(*source);
    }
    if (!command.txn().lock(source->lock_tag(), statement.mode, statement.wait)) {
      throw SqlError(SqlState::kLockNotAvailable,
                     fmt::format("could not obtain lock on relation \"{}\"", source->name));
    }
    lock_view_sources(command, *command.get<Relation>(named.relation), statement, seen);
  }
}

}  // namespace

std::string execute(const ast::Lock& statement, Command& command) {
  if (!command.context().in_transaction_block) {
    throw SqlError(SqlState::kNoActiveSqlTransaction,
                   "LOCK TABLE can only be used in transaction blocks");
  }
  std::set<Oid> seen;
  for (const ast::QualifiedName& name : statement.tables) {
    const RelationName resolved = command.resolve(name);
    // Before the wait as well, so that nobody holds up a table that they have no right to.
    check_may_lock(command, name, command.catalog().peek_relation(resolved), statement.mode);
    const RelationPtr relation =
        command.catalog().find_relation(resolved, statement.mode, statement.wait);
    check_may_lock(command, name, relation, statement.mode);
    lock_view_sources(command, *relation, statement, seen);
  }
  return "LOCK TABLE";
}

}  // namespace sw
