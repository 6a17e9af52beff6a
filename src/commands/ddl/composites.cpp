// CREATE TYPE ... AS (...), and what ALTER TYPE does to attributes.
#include <algorithm>

#include "catalog/entries/composite_entry.h"
#include "commands/ddl/alter_column.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/row_type_users.h"
#include "commands/statements.h"

namespace sw {
namespace {

Column define_attribute(Command& command, const CompositeEntry& type,
                        const ast::ColumnDefinition& definition) {
  Column column{definition.name, bind_type_name(definition.type, command.binding())};
  check_new_column(type, column.name, column.type);
  column.collation = check_collation(command, definition.collation, *column.type.type);
  return column;
}

void require_free_attribute_name(const CompositeEntry& type, const std::string& name) {
  if (!type.find_column(name)) return;
  throw SqlError(SqlState::kDuplicateColumn,
                 fmt::format(R"(column "{}" of relation "{}" already exists)", name, type.name));
}

void alter_attribute(Command& command, const CompositeEntry& type,
                     const ast::alter::AddColumn& action) {
  require_free_attribute_name(type, action.column.name);
  const Column column = define_attribute(command, type, action.column);
  check_new_attribute(command, type, column.type);
  command.update_relation(type.oid, [&](Relation& entry) { entry.columns.push_back(column); });
}

void alter_attribute(Command& command, const CompositeEntry& type,
                     const ast::alter::DropColumn& action) {
  drop_column(command, type, action);
}

void alter_attribute(Command& command, const CompositeEntry& type,
                     const ast::alter::SetType& action) {
  const ColumnNo number = require_column(type, action.column);
  const ColumnType new_type = bind_type_name(action.type, command.binding());
  check_column_type(action.column, new_type);
  const Oid collation = check_collation(command, action.collation, *new_type.type);
  refuse_self_containment(command, type, new_type);
  refuse_if_row_type_is_stored(command, type);
  command.update_relation(type.oid, [&](Relation& entry) {
    entry.columns[number].type = new_type;
    entry.columns[number].collation = collation;
  });
  follow_retyped_attribute(command, type, number);
}

void alter_attribute(Command& command, const CompositeEntry& type,
                     const ast::AlterComposite::RenameAttribute& action) {
  const ColumnNo number = require_column(type, action.name);
  require_free_attribute_name(type, action.new_name);
  command.update_relation(type.oid,
                          [&](Relation& entry) { entry.columns[number].name = action.new_name; });
}

}  // namespace

std::string execute(const ast::CreateComposite& statement, Command& command) {
  auto type = std::make_shared<CompositeEntry>();
  CatalogSession& catalog = command.catalog();
  const SchemaPtr schema =
      catalog.creation_schema(command.resolve(statement.name).schema, Lifespan::kPermanent);
  const RelationPtr namesake = command.latest()->find_relation(schema->oid, statement.name.name);
  if (namesake != nullptr && has_row_type(*namesake)) throw duplicate_type(namesake->name);
  place_relation(command, *type, statement.name, Lifespan::kPermanent, /*if_not_exists=*/false);
  for (const ast::ColumnDefinition& definition : statement.attributes) {
    type->columns.push_back(define_attribute(command, *type, definition));
  }
  catalog.put(type);
  return "CREATE TYPE";
}

std::string execute(const ast::AlterComposite& statement, Command& command) {
  const RelationPtr opened = command.open_relation(statement.name, LockMode::kAccessExclusive);
  if (opened->kind != ObjectKind::kComposite) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("\"{}\" is not a composite type", opened->name));
  }
  // As in ALTER TABLE, the drops come first and the additions last.
  std::vector<ast::AlterComposite::Action> actions = statement.actions;
  std::ranges::stable_sort(actions, {}, [](const auto& action) { return action.index(); });
  for (const ast::AlterComposite::Action& action : actions) {
    const auto type = command.get<CompositeEntry>(opened->oid);
    std::visit([&](const auto& node) { alter_attribute(command, *type, node); }, action);
  }
  return "ALTER TYPE";
}

}  // namespace sw
