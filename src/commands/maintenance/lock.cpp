#include "commands/statements.h"

namespace sw {
namespace {

// Locking a view locks what it reads.
void lock_view_sources(Command& command, const Relation& relation, const ast::Lock& statement) {
  const auto* view = relation.as<ViewEntry>();
  if (view == nullptr) return;
  for (const Oid oid : view->dependencies()) {
    const RelationPtr source = command.get<Relation>(oid);
    if (!command.txn().lock(source->lock_tag(), statement.mode, statement.wait)) {
      throw SqlError(SqlState::kLockNotAvailable,
                     fmt::format("could not obtain lock on relation \"{}\"", source->name));
    }
    lock_view_sources(command, *command.get<Relation>(oid), statement);
  }
}

}  // namespace

std::string execute(const ast::Lock& statement, Command& command) {
  if (!command.context().in_transaction_block) {
    throw SqlError(SqlState::kNoActiveSqlTransaction,
                   "LOCK TABLE can only be used in transaction blocks");
  }
  for (const ast::QualifiedName& name : statement.tables) {
    RelationPtr relation =
        command.catalog().find_relation(command.resolve(name), statement.mode, statement.wait);
    if (relation == nullptr) relation = command.open_relation(name, statement.mode);
    if (relation->kind == ObjectKind::kIndex || relation->kind == ObjectKind::kSequence) {
      throw SqlError(SqlState::kWrongObjectType,
                     fmt::format("cannot lock relation \"{}\"", relation->name));
    }
    lock_view_sources(command, *relation, statement);
  }
  return "LOCK TABLE";
}

}  // namespace sw
