#include "commands/ddl/drop_plan.h"

#include <algorithm>

#include "catalog/sequence_store.h"
#include "catalog/stored_expression.h"
#include "commands/ddl/alter_column.h"
#include "table/table_store.h"

namespace sw {

void remove_object(Command& command, const CatalogObject& object, bool with_its_table) {
  if (const auto* table = object.as<TableEntry>()) {
    command.tables().drop(command.txn(), table->table);
  } else if (const auto* sequence = object.as<SequenceEntry>()) {
    command.sequences().drop(command.txn(), sequence->counter);
  } else if (const auto* index = object.as<IndexEntry>(); index != nullptr && !with_its_table) {
    command.tables().drop_index(command.txn(), command.get<TableEntry>(index->table)->table,
                                index->index);
  }
  command.catalog().erase(object.oid);
}

ObjectPtr DropPlan::lock(Oid oid) { return command_.lock(oid, LockMode::kAccessExclusive); }

ObjectPtr DropPlan::lock_if_tied(Oid oid, Oid owner) {
  ObjectPtr object = lock(oid);
  if (object == nullptr || object->parent == owner) return object;
  return std::ranges::count(object->dependencies(), owner) > 0 ? object : nullptr;
}

void DropPlan::add(Oid oid) {
  if (is_doomed(oid)) return;
  const ObjectPtr object = lock(oid);
  if (object == nullptr) return;
  if (const auto* relation = object->as<Relation>()) command_.refuse_while_read(*relation, "DROP");
  doomed_[oid] = object;
  unexamined_.push_back(object);

  const auto* table = object->as<TableEntry>();
  if (table == nullptr) return;
  // Writers of those tables look for referring rows in this one.
  for (const ForeignKey& key : table->foreign_keys) {
    command_.catalog().lock_relation(key.referenced_table, LockMode::kAccessExclusive);
  }
  for (const ObjectPtr& part : command_.latest()->dependents_of(oid)) {
    if (part->kind != ObjectKind::kTable && part->kind != ObjectKind::kView) {
      add_part(part->oid, oid);
    }
  }
}

void DropPlan::add_part(Oid oid, Oid owner) {
  if (!is_doomed(oid) && lock_if_tied(oid, owner) != nullptr) add(oid);
}

void DropPlan::add_dependent(Oid oid, Oid owner, const std::string& cause) {
  const ObjectPtr object = is_doomed(oid) ? nullptr : lock_if_tied(oid, owner);
  if (object == nullptr) return;
  note_dependent(command_.describe(*object), cause);
  add(oid);
}

void DropPlan::note_dependent(std::string description, std::string cause) {
  dependents_.push_back({std::move(description), std::move(cause)});
}

void DropPlan::find_dependents() {
  for (std::size_t i = 0; i < unexamined_.size(); ++i) {
    const ObjectPtr object = unexamined_[i];
    find_dependents_of(*object);
  }
  unexamined_.clear();
  find_surviving_tables();
}

void DropPlan::find_dependents_of(const CatalogObject& object) {
  const CatalogSnapshotPtr catalog = command_.latest();
  if (object.kind == ObjectKind::kSchema) {
    for (const ObjectPtr& member : catalog->objects_in(object.database)) {
      const auto* sequence = member->as<SequenceEntry>();
      const bool goes_unasked = member->kind == ObjectKind::kIndex ||
                                member->kind == ObjectKind::kDefaultPrivileges ||
                                (sequence != nullptr && sequence->owning_table != kNoOid);
      if (member->parent != object.oid || goes_unasked) continue;
      add_dependent(member->oid, object.oid, command_.describe(object));
    }
    // A sequence may have been disowned while its table was waited for.
    for (const ObjectPtr& member : catalog->objects_in(object.database)) {
      if (member->parent == object.oid) add_part(member->oid, object.oid);
    }
  }
  for (const ObjectPtr& dependent : catalog->dependents_of(object.oid)) {
    const bool is_type = object.kind == ObjectKind::kEnum;
    if (is_type && dependent->kind == ObjectKind::kTable) {
      if (is_doomed(dependent->oid) || lock(dependent->oid) == nullptr) continue;
      remove_uses_of_type(command_, dependent->oid, object, *this);
    } else if (is_type || dependent->kind == ObjectKind::kView ||
               dependent->kind == ObjectKind::kExtension) {
      add_dependent(dependent->oid, object.oid, command_.describe(object));
    }
  }
}

void DropPlan::find_surviving_tables() {
  for (const auto& [oid, object] : doomed_) {
    for (const ObjectPtr& dependent : command_.latest()->dependents_of(oid)) {
      if (is_doomed(dependent->oid) || survivors_.contains(dependent->oid)) continue;
      if (const TablePtr table = entry_cast<TableEntry>(lock(dependent->oid))) {
        survivors_[table->oid] = table;
        describe_references(*table);
      }
    }
  }
}

void DropPlan::describe_references(const TableEntry& table) {
  const std::string owner = command_.describe(table);
  for (const ForeignKey& key : table.foreign_keys) {
    if (!is_doomed(key.referenced_index)) continue;
    const Oid cause = is_doomed(key.referenced_table) ? key.referenced_table : key.referenced_index;
    command_.catalog().lock_relation(key.referenced_table, LockMode::kAccessExclusive);
    note_dependent(fmt::format("constraint {} on {}", key.name, owner),
                   command_.describe(*doomed_[cause]));
  }
  for (const Column& column : table.columns) {
    for (const Oid relation : relations_named_by(column.default_value)) {
      if (!is_doomed(relation)) continue;
      const std::string cause = command_.describe(*doomed_[relation]);
      if (column.identity != Column::Identity::kNone) {
        throw SqlError(SqlState::kDependentObjectsStillExist,
                       fmt::format("cannot drop {} because column {} of {} requires it", cause,
                                   column.name, owner));
      }
      note_dependent(fmt::format("default value for column {} of {}", column.name, owner), cause);
    }
  }
}

void DropPlan::execute(bool cascade, const std::string& subject) {
  find_dependents();
  if (!dependents_.empty()) {
    if (!cascade) refuse(subject);
    announce();
  }
  remove_all();
}

void DropPlan::execute_quietly() {
  find_dependents();
  remove_all();
}

void DropPlan::refuse(const std::string& subject) const {
  std::string detail;
  for (const Dependent& dependent : dependents_) {
    if (!detail.empty()) detail += '\n';
    detail += fmt::format("{} depends on {}", dependent.description, dependent.cause);
  }
  throw SqlError(SqlState::kDependentObjectsStillExist,
                 subject.empty()
                     ? "cannot drop desired object(s) because other objects depend on them"
                     : fmt::format("cannot drop {} because other objects depend on it", subject))
      .detail(detail)
      .hint("Use DROP ... CASCADE to drop the dependent objects too.");
}

void DropPlan::announce() const {
  std::string lines;
  for (const Dependent& dependent : dependents_) {
    if (!lines.empty()) lines += '\n';
    lines += "drop cascades to " + dependent.description;
  }
  if (dependents_.size() == 1) {
    command_.notice(lines);
    return;
  }
  command_.report(Severity::kNotice,
                  {.message = fmt::format("drop cascades to {} other objects", dependents_.size()),
                   .detail = lines});
}

void DropPlan::remove_references(TableEntry& table) const {
  std::erase_if(table.foreign_keys,
                [&](const ForeignKey& key) { return is_doomed(key.referenced_index); });
  for (Column& column : table.columns) {
    const auto goes = [&](Oid relation) { return is_doomed(relation); };
    if (std::ranges::any_of(relations_named_by(column.default_value), goes)) {
      column.default_value = nullptr;
    }
  }
}

void DropPlan::remove_all() {
  for (const auto& [oid, survivor] : survivors_) {
    command_.update<TableEntry>(oid, [&](TableEntry& table) { remove_references(table); });
  }
  for (const auto& [oid, object] : doomed_) {
    const auto* index = object->as<IndexEntry>();
    remove_object(command_, *object, index != nullptr && is_doomed(index->table));
  }
}

}  // namespace sw
