#include "commands/command.h"

#include <algorithm>

#include "base/check.h"
#include "executor/deferred_checks.h"
#include "executor/statement_frame.h"
#include "rewrite/view_expansion.h"
#include "types/quoting.h"

namespace sw {

Command::Command(CommandContext& context) : context_(context), eval_(context.eval) {
  eval_.arena = &arena_;
  eval_.parameters = {};
}

BindContext Command::binding() const {
  return {catalog(), catalog().catalog().functions(), query_rewriter(), eval_.format};
}

void Command::notice(std::string message, SqlState state) const {
  report(Severity::kNotice, {.state = state, .message = std::move(message)});
}

void Command::warn(std::string message, SqlState state) const {
  report(Severity::kWarning, {.state = state, .message = std::move(message)});
}

void Command::report(Severity severity, const Diagnostic& diagnostic) const {
  context_.notices.notice(severity, diagnostic);
}

void Command::refuse_in_block(std::string_view what) const {
  if (!context_.in_transaction_block) return;
  throw SqlError(SqlState::kActiveSqlTransaction,
                 fmt::format("{} cannot run inside a transaction block", what));
}

RelationName Command::resolve(const ast::QualifiedName& name) const {
  if (!name.database.empty() && name.database != catalog().database_name()) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("cross-database references are not implemented: \"{}.{}.{}\"",
                               name.database, name.schema, name.name));
  }
  return {name.schema, name.name};
}

void Command::require_ownership(const CatalogObject& object) const {
  if (catalog().authority().owns(object)) return;
  throw SqlError(SqlState::kInsufficientPrivilege,
                 fmt::format("must be owner of {} {}", object.noun(), object.name));
}

void Command::require_create_in(Oid container) const {
  if (container == catalog().temporary_schema()) return;
  catalog().require_any(*latest()->find(container), privilege::kCreate);
}

void Command::refuse_while_written(const Relation& relation, std::string_view verb) const {
  if (context_.session != nullptr && context_.session->frames().is_writing(relation.oid)) {
    refuse_while_read(relation, verb);
  }
}

void Command::refuse_while_read(const Relation& relation, std::string_view verb) const {
  const DeferredChecks* deferred = context_.deferred_checks;
  if (deferred != nullptr && deferred->has_trigger_events_on(relation.oid)) {
    throw SqlError(
        SqlState::kObjectInUse,
        fmt::format("cannot {} \"{}\" because it has pending trigger events", verb, relation.name));
  }
  if (context_.session == nullptr || !context_.session->frames().is_using(relation.oid)) return;
  throw SqlError(
      SqlState::kObjectInUse,
      fmt::format("cannot {} \"{}\" because it is being used by active queries in this session",
                  verb, relation.name));
}

RelationPtr Command::find_relation(const ast::QualifiedName& name, LockMode mode, Guard guard) {
  const RelationName resolved = resolve(name);
  // Another round means that the name came to mean something else during the wait for the lock.
  while (true) {
    const RelationPtr unlocked = catalog().peek_relation(resolved);
    if (unlocked == nullptr) return nullptr;
    guard(*unlocked);
    const IndexPtr seen = entry_cast<IndexEntry>(unlocked);
    if (seen != nullptr) catalog().lock_relation(seen->table, LockMode::kShareUpdateExclusive);
    RelationPtr found = catalog().find_relation(resolved, seen ? LockMode::kAccessShare : mode);
    if (found == nullptr) return nullptr;
    const auto* index = found->as<IndexEntry>();
    if (index != nullptr ? seen != nullptr && seen->table == index->table : seen == nullptr) {
      guard(*found);
      return found;
    }
  }
}

RelationPtr Command::open_relation(const ast::QualifiedName& name, LockMode mode, bool if_exists) {
  const auto guard = [&](const Relation& relation) { require_ownership(relation); };
  if (RelationPtr relation = find_relation(name, mode, guard)) return relation;
  if (!if_exists) throw missing_relation(name);
  notice(fmt::format("relation \"{}\" does not exist, skipping", name.name));
  return nullptr;
}

RelationPtr Command::open_relation_for(Privileges any_of, const ast::QualifiedName& name,
                                       LockMode mode) {
  const auto guard = [&](const Relation& relation) { catalog().require_any(relation, any_of); };
  if (RelationPtr relation = find_relation(name, mode, guard)) return relation;
  throw missing_relation(name);
}

SqlError Command::missing_relation(const ast::QualifiedName& name) const {
  if (!name.schema.empty() && catalog().find_schema(name.schema) == nullptr) {
    return {SqlState::kInvalidSchemaName, fmt::format("schema \"{}\" does not exist", name.schema)};
  }
  const std::string prefix = name.schema.empty() ? "" : name.schema + ".";
  return {SqlState::kUndefinedTable,
          fmt::format("relation \"{}{}\" does not exist", prefix, name.name)};
}

TablePtr Command::open_table(const ast::QualifiedName& name, LockMode mode) {
  return require_table(open_relation(name, mode));
}

ObjectPtr Command::lock(Oid oid, LockMode mode) {
  const ObjectPtr object = latest()->find(oid);
  if (object == nullptr) return nullptr;
  if (const auto* index = object->as<IndexEntry>()) {
    catalog().lock_relation(index->table, kAttributeLock);
  } else if (object->kind == ObjectKind::kTrigger) {
    catalog().lock_relation(object->parent, mode);
  } else if (const auto* relation = object->as<Relation>()) {
    txn().lock(relation->lock_tag(), mode);
  } else if (object->kind != ObjectKind::kStatistics) {
    catalog().lock_object(oid, mode);
  }
  return latest()->find(oid);
}

void Command::update_object(Oid oid, FunctionRef<void(CatalogObject&)> change) {
  const ObjectPtr object = latest()->find(oid);
  if (object->kind == ObjectKind::kVirtualTable) {
    throw wrong_kind(*object->as<Relation>(), ObjectKind::kTable);
  }
  if (object->kind == ObjectKind::kSchema && object->database == kNoOid) {
    throw SqlError(SqlState::kInsufficientPrivilege,
                   fmt::format("permission denied for schema {}", object->name));
  }
  const std::shared_ptr<CatalogObject> copy = object->object_class().copy(*object);
  change(*copy);
  copy->derive();
  catalog().put(copy);
}

void Command::update_relation(Oid oid, FunctionRef<void(Relation&)> change) {
  update_object(oid, [&](CatalogObject& object) { change(static_cast<Relation&>(object)); });
}

std::string Command::describe(const CatalogObject& object) const {
  if (object.kind == ObjectKind::kCast) return "cast " + object.signature();
  if (object.kind == ObjectKind::kTrigger) {
    return fmt::format("trigger {} on {}", object.name, describe(*latest()->find(object.parent)));
  }
  if (!object.is_schema_member())
    return fmt::format("{} {}", to_string(object.shown_kind()), object.name);
  std::string name =
      object.kind == ObjectKind::kOperator ? object.name : quote_identifier(object.name);
  if (!catalog().is_visible(object)) {
    name = quote_identifier(latest()->schema_name_of(object)) + "." + name;
  }
  return fmt::format("{} {}{}", to_string(object.shown_kind()), name, object.signature());
}

SqlError wrong_kind(const Relation& relation, ObjectKind expected) {
  if (relation.kind == ObjectKind::kVirtualTable && expected == ObjectKind::kTable) {
    return {SqlState::kInsufficientPrivilege,
            fmt::format("permission denied: \"{}\" is a system catalog", relation.name)};
  }
  return {SqlState::kWrongObjectType,
          fmt::format("\"{}\" is not {} {}", relation.name,
                      expected == ObjectKind::kIndex ? "an" : "a", to_string(expected))};
}

TablePtr require_table(const RelationPtr& relation) {
  if (relation->shown_kind() != ObjectKind::kTable) throw wrong_kind(*relation, ObjectKind::kTable);
  return entry_cast<TableEntry>(relation);
}

TablePtr require_table_or_materialized_view(const RelationPtr& relation) {
  if (TablePtr table = entry_cast<TableEntry>(relation)) return table;
  throw wrong_kind(*relation, ObjectKind::kTable);
}

ColumnNo require_column(const Relation& relation, std::string_view name) {
  if (const std::optional<ColumnNo> number = relation.find_column(name)) return *number;
  throw SqlError(
      SqlState::kUndefinedColumn,
      fmt::format("column \"{}\" of relation \"{}\" does not exist", name, relation.name));
}

std::vector<ColumnNo> require_columns(const Relation& relation, const ast::NameList& names) {
  if (names.empty()) return relation.live_columns();
  std::vector<ColumnNo> numbers;
  for (const std::string& name : names) {
    const ColumnNo number = require_column(relation, name);
    if (std::ranges::find(numbers, number) != numbers.end()) {
      throw SqlError(SqlState::kDuplicateColumn,
                     fmt::format("column \"{}\" specified more than once", name));
    }
    numbers.push_back(number);
  }
  return numbers;
}

}  // namespace sw
