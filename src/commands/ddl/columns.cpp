#include "commands/ddl/columns.h"

#include <algorithm>

#include "catalog/stored_expression.h"
#include "commands/ddl/indexes.h"
#include "commands/ddl/sequences.h"
#include "commands/ddl/tuning.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

bool is_system_column_name(std::string_view name) {
  constexpr std::string_view kNames[] = {"ctid", "xmin", "xmax", "cmin", "cmax", "tableoid"};
  return std::ranges::count(kNames, name) > 0;
}

// Null unless it is one of the serial pseudo-types.
const Type* serial_type_of(const ast::TypeName& type) {
  const std::string& name = type.name.name;
  if (!type.name.schema.empty() && type.name.schema != "pg_catalog") return nullptr;
  if (name == "smallserial" || name == "serial2") return int2_type();
  if (name == "serial" || name == "serial4") return int4_type();
  if (name == "bigserial" || name == "serial8") return int8_type();
  return nullptr;
}

void check_serial_definition(const TableEntry& table, const ast::ColumnDefinition& definition) {
  if (definition.type.is_array) {
    throw SqlError(SqlState::kFeatureNotSupported, "array of serial is not implemented");
  }
  if (!definition.type.modifiers.empty()) {
    throw SqlError(SqlState::kSyntaxError, "type modifier is not allowed for a serial type");
  }
  if (definition.default_value || definition.generated || definition.identity) {
    throw SqlError(
        SqlState::kSyntaxError,
        fmt::format("multiple default values specified for column \"{}\" of table \"{}\"",
                    definition.name, table.name));
  }
}

}  // namespace

void check_column_name(const std::string& name) {
  if (!is_system_column_name(name)) return;
  throw SqlError(SqlState::kDuplicateColumn,
                 fmt::format("column name \"{}\" conflicts with a system column name", name));
}

void refuse_system_column(std::string_view name, std::string_view verb) {
  if (!is_system_column_name(name)) return;
  throw SqlError(SqlState::kFeatureNotSupported,
                 fmt::format("cannot {} system column \"{}\"", verb, name));
}

ColumnNo column_to_alter(const TableEntry& table, std::string_view name) {
  refuse_system_column(name, "alter");
  return require_column(table, name);
}

void check_new_column(const Relation& table, const std::string& name, ColumnType type) {
  check_room_for_column(table, name);
  check_column_type(name, type);
}

void check_room_for_column(const Relation& table, const std::string& name) {
  if (table.columns.size() >= kMaxColumns) {
    throw SqlError(SqlState::kTooManyColumns,
                   fmt::format("tables can have at most {} columns", kMaxColumns));
  }
  if (table.find_column(name)) {
    throw SqlError(SqlState::kDuplicateColumn,
                   fmt::format("column \"{}\" specified more than once", name));
  }
  if (table.kind == ObjectKind::kTable) check_column_name(name);
}

bool is_pseudo_type(const Type& type) {
  const TypeCategory category = (type.is_array() ? type.element_type() : &type)->category();
  return category == TypeCategory::kPseudo || category == TypeCategory::kUnknown;
}

void check_column_type(const std::string& name, ColumnType type) {
  if (is_pseudo_type(*type.type)) {
    throw SqlError(SqlState::kInvalidTableDefinition,
                   fmt::format("column \"{}\" has pseudo-type {}", name, display_name(type)));
  }
}

Column define_column(Command& command, const TableEntry& table,
                     const ast::ColumnDefinition& definition) {
  Column column{.name = definition.name, .not_null = definition.not_null};
  const Type* serial = serial_type_of(definition.type);
  if (serial != nullptr) check_serial_definition(table, definition);
  column.type =
      serial != nullptr ? ColumnType{serial} : bind_type_name(definition.type, command.binding());
  check_new_column(table, column.name, column.type);
  if (!definition.storage.empty()) set_storage(column, definition.storage);
  if (!definition.compression.empty()) set_compression(column, definition.compression);
  column.collation = check_collation(command, definition.collation, *column.type.type);

  if (serial != nullptr || definition.identity) {
    const ast::Identity identity = definition.identity.value_or(ast::Identity());
    const auto number = static_cast<ColumnNo>(table.columns.size());
    column.default_value =
        create_column_sequence(command, table, column, number, identity.sequence_options);
    column.not_null = true;
    if (definition.identity) column.identity = identity_of(identity.kind);
  }
  return column;
}

void add_result_columns(TableEntry& table, const std::vector<ResultColumn>& results,
                        const ast::NameList& names) {
  if (names.size() > results.size()) {
    throw SqlError(SqlState::kSyntaxError, "too many column names were specified");
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::string& name = i < names.size() ? names[i] : results[i].name;
    check_new_column(table, name, results[i].type);
    table.add_column({.name = name, .type = results[i].type});
  }
}

ExprPtr bind_default(Command& command, const Column& column, const ast::Expr& value) {
  ExprPtr bound = bind_assigned_expression(value, ExprUse::kDefault, {}, {column.name, column.type},
                                           command.binding());
  const auto* constant = bound->as<ConstantNode>();
  return constant != nullptr && constant->value.get().is_null() ? nullptr : bound;
}

ExprPtr bind_generated(Command& command, const TableEntry& table, const Column& column,
                       const ast::Expr& value) {
  return bind_assigned_expression(value, ExprUse::kGenerated, scope_of(table),
                                  {column.name, column.type}, command.binding());
}

void check_generated_columns(const TableEntry& table) {
  for (const Column& column : table.columns) {
    if (column.generated == nullptr) continue;
    for (const ColumnNo used : to_numbers(columns_used_by(column.generated))) {
      if (table.columns[used].generated == nullptr) continue;
      throw SqlError(
          SqlState::kInvalidObjectDefinition,
          fmt::format("cannot use generated column \"{}\" in column generation expression",
                      table.columns[used].name))
          .detail("A generated column cannot reference another generated column.");
    }
  }
}

Column::Identity identity_of(ast::IdentityKind kind) {
  return kind == ast::IdentityKind::kAlways ? Column::Identity::kAlways
                                            : Column::Identity::kByDefault;
}

}  // namespace sw
