#include "commands/ddl/drop_plan.h"

#include <algorithm>

#include <fmt/format.h>

#include "catalog/sequence_store.h"
#include "commands/ddl/alter_column.h"
#include "commands/ddl/row_type_users.h"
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

void DropPlan::add(const ObjectAddress& address) {
  if (command_.lock(address.object, LockMode::kAccessExclusive) != nullptr) {
    doom(address, std::nullopt);
  }
}

void DropPlan::doom(const ObjectAddress& address, std::optional<ObjectAddress> cause) {
  const auto [entry, is_new] = doomed_.try_emplace(address, cause);
  if (!cause) entry->second.reset();
  if (!is_new) return;
  in_order_.push_back(address);

  const RelationPtr relation = command_.get<Relation>(address.object);
  if (relation == nullptr) return;
  if (address.is_whole()) command_.refuse_while_read(*relation, "DROP");
  const auto* table = relation->as<TableEntry>();
  if (table == nullptr) return;
  // Writers of those tables look for referring rows in this one.
  for (const ForeignKey& key : table->foreign_keys) {
    if (!address.contains({table->oid, ObjectAddress::Part::kConstraint, key.oid})) continue;
    command_.catalog().lock_relation(key.referenced_table, LockMode::kAccessExclusive);
  }
}

// A dependent may change while its lock is waited for, so then the edges are read again.
Dependencies DropPlan::locked_dependencies_on(const ObjectAddress& address) {
  while (true) {
    const CatalogSnapshotPtr before = command_.latest();
    Dependencies edges = before->dependencies_on(address);
    bool are_current = true;
    for (const Dependency& edge : edges) {
      const Oid dependent = edge.dependent.object;
      are_current &=
          command_.lock(dependent, LockMode::kAccessExclusive) == before->find(dependent);
    }
    if (are_current) return edges;
  }
}

void DropPlan::follow_edges() {
  Dependencies required;
  for (std::size_t i = 0; i < in_order_.size(); ++i) {
    const ObjectAddress address = in_order_[i];
    for (const Dependency& edge : locked_dependencies_on(address)) {
      if (edge.kind == Dependency::Kind::kRequired) {
        required.push_back(edge);
      } else if (edge.kind == Dependency::Kind::kAutomatic) {
        doom(edge.dependent, std::nullopt);
      } else {
        doom(edge.dependent, address);
      }
    }
  }
  for (const Dependency& edge : required) {
    if (is_doomed(edge.dependent)) continue;
    throw SqlError(SqlState::kDependentObjectsStillExist,
                   fmt::format("cannot drop {} because {} requires it", describe(edge.referenced),
                               describe(edge.dependent)));
  }
}

bool DropPlan::is_doomed(const ObjectAddress& address) const {
  return doomed_.contains(address) || doomed_.contains({address.object});
}

std::vector<ObjectAddress> DropPlan::unasked() const {
  std::vector<ObjectAddress> dependents = in_order_;
  std::erase_if(dependents, [&](const ObjectAddress& address) {
    return !doomed_.at(address) || (!address.is_whole() && is_doomed({address.object}));
  });
  return dependents;
}

std::string DropPlan::describe(const ObjectAddress& address) const {
  const ObjectPtr object = command_.latest()->find(address.object);
  if (const auto* index = object->as<IndexEntry>();
      index != nullptr && index->constraint_oid != kNoOid) {
    return fmt::format("constraint {} on {}", index->name, describe({index->table}));
  }
  const std::string whole = command_.describe(*object);
  return address.is_whole() ? whole : object->describe_part(address) + " " + whole;
}

void DropPlan::execute(bool cascade, const std::string& subject) {
  follow_edges();
  if (const std::vector<ObjectAddress> dependents = unasked(); !dependents.empty()) {
    if (!cascade) refuse(dependents, subject);
    announce(dependents);
  }
  remove_all();
}

void DropPlan::execute_quietly() {
  follow_edges();
  remove_all();
}

void DropPlan::refuse(const std::vector<ObjectAddress>& dependents,
                      const std::string& subject) const {
  std::vector<std::string> lines;
  lines.reserve(dependents.size());
  for (const ObjectAddress& dependent : dependents) {
    lines.push_back(describe(dependent) + " depends on " + describe(doomed_.at(dependent).value()));
  }
  throw SqlError(SqlState::kDependentObjectsStillExist,
                 subject.empty()
                     ? "cannot drop desired object(s) because other objects depend on them"
                     : fmt::format("cannot drop {} because other objects depend on it", subject))
      .detail(fmt::format("{}", fmt::join(lines, "\n")))
      .hint("Use DROP ... CASCADE to drop the dependent objects too.");
}

void DropPlan::announce(const std::vector<ObjectAddress>& dependents) const {
  std::vector<std::string> lines;
  lines.reserve(dependents.size());
  for (const ObjectAddress& dependent : dependents) {
    lines.push_back("drop cascades to " + describe(dependent));
  }
  if (lines.size() == 1) return command_.notice(lines.front());
  command_.report(Severity::kNotice,
                  {.message = fmt::format("drop cascades to {} other objects", lines.size()),
                   .detail = fmt::format("{}", fmt::join(lines, "\n"))});
}

void DropPlan::remove_all() {
  std::map<Oid, std::vector<ObjectAddress>> lost_parts;
  for (const ObjectAddress& address : in_order_) {
    if (is_doomed({address.object})) continue;
    lost_parts[address.object].push_back(address);
    if (address.part != ObjectAddress::Part::kColumn) continue;
    forget_column_statistics(command_, address.object, static_cast<ColumnNo>(address.member));
  }
  for (const auto& survivor : lost_parts) {
    command_.update_object(survivor.first, [&](CatalogObject& object) {
      for (const ObjectAddress& part : survivor.second) object.remove_part(part);
    });
  }
  for (const auto& [address, cause] : doomed_) {
    if (!address.is_whole()) continue;
    const ObjectPtr object = command_.latest()->find(address.object);
    const auto* index = object->as<IndexEntry>();
    remove_object(command_, *object, index != nullptr && is_doomed({index->table}));
  }
  for (const auto& [oid, parts] : lost_parts) {
    if (std::ranges::count(parts, ObjectAddress::Part::kColumn, &ObjectAddress::part) == 0)
      continue;
    rebuild_indexes_of_row_type(command_, *command_.get<Relation>(oid));
  }
}

}  // namespace sw
