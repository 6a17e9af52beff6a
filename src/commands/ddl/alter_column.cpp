#include "commands/ddl/alter_column.h"

#include <algorithm>

#include "catalog/stored_expression.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/constraints.h"
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/row_type_users.h"
#include "commands/ddl/sequences.h"
#include "commands/ddl/table_storage.h"
#include "commands/ddl/tuning.h"
#include "expr/fold.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

void update_column(Command& command, const TableEntry& table, ColumnNo number,
                   FunctionRef<void(Column&)> change) {
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) { change(entry.columns[number]); });
}

// column "a" of relation "t" <predicate>
SqlError column_error(SqlState state, const TableEntry& table, std::string_view column,
                      std::string_view predicate) {
  return {state, fmt::format("column \"{}\" of relation \"{}\" {}", column, table.name, predicate)};
}

void refuse_identity_column(const TableEntry& table, const Column& column) {
  if (column.identity == Column::Identity::kNone) return;
  throw column_error(SqlState::kSyntaxError, table, column.name, "is an identity column");
}

SqlError not_an_identity(const TableEntry& table, std::string_view column) {
  return column_error(SqlState::kObjectNotInPrerequisiteState, table, column,
                      "is not an identity column");
}

// Nullopt if it differs by row, or if a domain forbids it, which matters only if there is a row.
std::optional<Value> value_for_every_row(Command& command, const ExprPtr& initial) {
  if (volatility_of(*initial) == Volatility::kVolatile) return std::nullopt;
  try {
    return evaluate_once(initial, command.eval());
  } catch (const SqlError& error) {
    const SqlState state = error.state();
    if (state != SqlState::kNotNullViolation && state != SqlState::kCheckViolation) throw;
    return std::nullopt;
  }
}

// Old rows read a constant default from the layout; only one that differs by row needs a rewrite.
void append_column(Command& command, const TableEntry& table, const Column& column,
                   PendingRewrite& rewrite) {
  const auto number = static_cast<ColumnNo>(table.columns.size());
  Value missing;
  if (column.generated != nullptr) {
    rewrite.is_needed = true;
  } else if (const ExprPtr initial = default_value_of(column, *command.latest());
             const std::optional<Value> value = value_for_every_row(command, initial)) {
    missing = *value;
    rewrite.conversion.from_old_row.push_back({number, make_constant(column.type, missing)});
  } else {
    rewrite.conversion.from_old_row.push_back({number, initial});
    rewrite.is_needed = true;
  }
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    entry.add_column(column, missing);
    refit_whole_rows(entry, number, make_column(column.type, number));
    check_generated_columns(entry);
  });
}

}  // namespace

void forget_column_statistics(Command& command, Oid table, ColumnNo column) {
  const StatisticsPtr statistics = command.latest()->statistics_of(table);
  if (statistics == nullptr || statistics->column(column) == nullptr) return;
  command.update<StatisticsEntry>(statistics->oid,
                                  [&](StatisticsEntry& entry) { entry.columns[column].reset(); });
}

bool add_column(Command& command, const TableEntry& table, const ast::alter::AddColumn& action,
                PendingRewrite& rewrite) {
  const ast::ColumnDefinition& definition = action.column;
  if (table.find_column(definition.name)) {
    const SqlError error =
        column_error(SqlState::kDuplicateColumn, table, definition.name, "already exists");
    if (!action.if_not_exists) throw SqlError(error);
    command.notice(fmt::format("{}, skipping", error.what()), error.state());
    return false;
  }
  Column column = define_column(command, table, definition);
  if (definition.default_value != nullptr) {
    column.default_value = bind_default(command, column, *definition.default_value);
  }
  if (definition.generated != nullptr) {
    // Its own name is in scope, so that using it is refused as using any generated column is.
    TableEntry wider = table;
    wider.add_column(column);
    column.generated = bind_generated(command, wider, column, *definition.generated);
  }
  check_new_attribute(command, table, column.type);
  if (column.default_value != nullptr || column.generated != nullptr) {
    refuse_if_row_type_is_stored(command, table);
  }
  append_column(command, table, column, rewrite);
  return true;
}

void alter(Command& command, const TableEntry& table, const ast::alter::DropColumn& action) {
  refuse_system_column(action.column, "drop");
  if (const std::optional<ColumnNo> number = table.find_column(action.column)) {
    command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
      refit_whole_rows(entry, *number, make_constant({text_type()}, Value()));
    });
  }
  drop_column(command, *command.get<Relation>(table.oid), action);
}

void drop_column(Command& command, const Relation& table, const ast::alter::DropColumn& action) {
  if (action.if_exists && !table.find_column(action.column)) {
    command.notice(fmt::format("column \"{}\" of relation \"{}\" does not exist, skipping",
                               action.column, table.name));
    return;
  }
  DropPlan plan(command);
  plan.add(ObjectAddress::column(table.oid, require_column(table, action.column)));
  plan.execute(action.cascade,
               fmt::format("column {} of {}", action.column, command.describe(table)));
}

void alter(Command& command, const TableEntry& table, const ast::alter::SetDefault& action) {
  const ColumnNo number = column_to_alter(table, action.column);
  const Column& column = table.columns[number];
  refuse_identity_column(table, column);
  if (column.generated != nullptr) {
    throw column_error(SqlState::kSyntaxError, table, column.name, "is a generated column");
  }
  const ExprPtr value = action.value ? bind_default(command, column, *action.value) : nullptr;
  update_column(command, table, number, [&](Column& target) { target.default_value = value; });
}

void alter(Command& command, const TableEntry& table, const ast::alter::SetNotNull& action) {
  const ColumnNo number = column_to_alter(table, action.column);
  if (action.not_null) {
    set_not_null(command, table.oid, number);
    return;
  }
  refuse_identity_column(table, table.columns[number]);
  if (const IndexPtr key = command.latest()->primary_key_of(table.oid)) {
    for (std::size_t i = 0; i < key->definition.shape.keys.size(); ++i) {
      if (key->table_column(i) != number) continue;
      throw SqlError(SqlState::kInvalidTableDefinition,
                     fmt::format("column \"{}\" is in a primary key", action.column));
    }
  }
  update_column(command, table, number, [](Column& column) { column.not_null = false; });
}

void alter(Command& command, const TableEntry& table, const ast::alter::AddIdentity& action) {
  const ColumnNo number = column_to_alter(table, action.column);
  const Column& column = table.columns[number];
  const ExprPtr next =
      create_column_sequence(command, table, column, number, action.identity.sequence_options);
  const auto refuse = [&](std::string_view why) {
    throw column_error(SqlState::kObjectNotInPrerequisiteState, table, column.name, why);
  };
  if (!column.not_null) refuse("must be declared NOT NULL before identity can be added");
  if (column.identity != Column::Identity::kNone) refuse("is already an identity column");
  if (column.default_value || column.generated) refuse("already has a default value");

  update_column(command, table, number, [&](Column& target) {
    target.identity = identity_of(action.identity.kind);
    target.default_value = next;
  });
}

void alter(Command& command, const TableEntry& table, const ast::alter::SetIdentity& action) {
  const ColumnNo number = column_to_alter(table, action.column);
  const Column& column = table.columns[number];
  if (column.identity == Column::Identity::kNone) throw not_an_identity(table, column.name);
  alter_sequence(command, identity_sequence_of(command, column)->oid, action.sequence_options);
  if (!action.kind) return;
  update_column(command, table, number,
                [&](Column& target) { target.identity = identity_of(*action.kind); });
}

void alter(Command& command, const TableEntry& table, const ast::alter::DropIdentity& action) {
  const ColumnNo number = column_to_alter(table, action.column);
  const Column& column = table.columns[number];
  if (column.identity == Column::Identity::kNone) {
    if (!action.if_exists) throw not_an_identity(table, column.name);
    command.notice(fmt::format("{}, skipping", not_an_identity(table, column.name).what()));
    return;
  }
  const SequencePtr sequence = identity_sequence_of(command, column);
  update_column(command, table, number, [](Column& target) {
    target.identity = Column::Identity::kNone;
    target.default_value = nullptr;
  });
  DropPlan plan(command);
  plan.add({sequence->oid});
  plan.execute(false, command.describe(*sequence));
}

void alter(Command& command, const TableEntry& table, const ast::alter::DropExpression& action) {
  const ColumnNo number = column_to_alter(table, action.column);
  if (table.columns[number].generated == nullptr) {
    const SqlError error = column_error(SqlState::kObjectNotInPrerequisiteState, table,
                                        action.column, "is not a stored generated column");
    if (!action.if_exists) throw SqlError(error);
    command.notice(fmt::format("{}, skipping", error.what()));
    return;
  }
  update_column(command, table, number, [](Column& column) { column.generated = nullptr; });
}

void alter(Command& command, const TableEntry& table, const ast::alter::SetStatistics& action) {
  if (action.position) {
    throw SqlError(SqlState::kFeatureNotSupported, "cannot refer to non-index column by number");
  }
  const std::int32_t target = checked_statistics_target(command, action.target);
  update_column(command, table, column_to_alter(table, action.column),
                [&](Column& column) { column.statistics_target = target; });
}

}  // namespace sw
