// COMMENT ON.
#include "catalog/triggers.h"
#include "commands/ddl/extensions.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/object_lookup.h"
#include "commands/statements.h"

namespace sw {
namespace {

void comment_on_constraint(Command& command, const TableEntry& table, const std::string& name,
                           const std::string& text) {
  if (!has_constraint(command, table, name)) throw missing_constraint(table, name);
  if (const IndexPtr index = find_key_constraint(command, table, name)) {
    command.update<IndexEntry>(index->oid,
                               [&](IndexEntry& entry) { entry.constraint_comment = text; });
    return;
  }
  if (const TriggerPtr trigger = find_constraint_trigger(*command.latest(), table.oid, name)) {
    command.update<TriggerEntry>(trigger->oid,
                                 [&](TriggerEntry& entry) { entry.constraint_comment = text; });
    return;
  }
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    for (CheckConstraint& check : entry.checks) {
      if (check.name == name) check.comment = text;
    }
    for (ForeignKey& key : entry.foreign_keys) {
      if (key.name == name) key.comment = text;
    }
  });
}

}  // namespace

std::string execute(const ast::Comment& statement, Command& command) {
  const std::string text = statement.text.value_or("");
  const ast::ObjectRef& named = statement.object;
  const ObjectPtr object = open_object(command, named.kind, named.name, kAttributeLock);
  const RelationPtr relation = entry_cast<Relation>(object);
  if (named.kind == ast::ObjectKind::kColumn) {
    const ColumnNo number = require_column(*relation, named.member);
    command.update_relation(object->oid,
                            [&](Relation& entry) { entry.columns[number].comment = text; });
  } else if (const auto* extension = object->as<ExtensionEntry>()) {
    comment_on_extension(command, *extension, text);
  } else if (named.kind == ast::ObjectKind::kConstraint) {
    comment_on_constraint(command, *require_table(relation), named.member, text);
  } else {
    const std::optional<ObjectKind> kind = relation_kind_of(named.kind);
    if (kind && object->shown_kind() != *kind) throw wrong_kind(*relation, *kind);
    command.update_object(object->oid, [&](CatalogObject& entry) { entry.comment = text; });
  }
  return "COMMENT";
}

}  // namespace sw
