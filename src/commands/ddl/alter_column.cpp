#include "commands/ddl/alter_column.h"

#include <algorithm>

#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/constraints.h"
#include "commands/ddl/drop_plan.h"
#include "commands/ddl/sequences.h"
#include "commands/ddl/table_storage.h"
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

// Old rows read a constant default from the layout; only one that differs by row needs a rewrite.
void append_column(Command& command, const TableEntry& table, const Column& column,
                   PendingRewrite& rewrite) {
  const auto number = static_cast<ColumnNo>(table.columns.size());
  const ExprPtr& initial = column.default_value;
  Value missing;
  if (column.generated != nullptr) {
    rewrite.is_needed = true;
  } else if (initial != nullptr && volatility_of(*initial) == Volatility::kVolatile) {
    rewrite.conversion.from_old_row.push_back({number, initial});
    rewrite.is_needed = true;
  } else if (initial != nullptr) {
    missing = evaluate_once(initial, command.eval());
    rewrite.conversion.from_old_row.push_back({number, make_constant(column.type, missing)});
  }
  command.update<TableEntry>(table.oid, [&](TableEntry& entry) {
    entry.add_column(column, missing);
    check_generated_columns(entry);
  });
}

// Takes the column out of the table, and adds to `plan` the other objects that go with it.
void remove_column(Command& command, Oid table_oid, ColumnNo number, DropPlan& plan) {
  const TablePtr table = command.get<TableEntry>(table_oid);
  const auto describe_column = [&](const Column& column) {
    return fmt::format("column {} of {}", column.name, command.describe(*table));
  };
  const std::string cause = describe_column(table->columns[number]);
  for (const IndexPtr& index : command.latest()->indexes_of(table_oid)) {
    if (columns_used_by(index->definition)[number]) plan.add(index->oid);
  }
  for (const SequencePtr& sequence : sequences_owned_by(command, table_oid)) {
    if (sequence->owning_column == number) plan.add_part(sequence->oid, table_oid);
  }
  for (const ViewPtr& view : views_using_column(command, table_oid, number)) {
    plan.add_dependent(view->oid, table_oid, cause);
  }
  forget_column_statistics(command, table_oid, number);

  command.update<TableEntry>(table_oid, [&](TableEntry& entry) {
    // A user's type may be dropped in its turn. Its values are stored as those of bytea are.
    ColumnType type = entry.columns[number].type;
    if (defining_object_of(type.type) != kNoOid) type = {bytea_type()};
    entry.columns[number] = {.type = type, .is_dropped = true};
    std::erase_if(entry.checks, [&](const CheckConstraint& check) {
      return columns_used_by(check.condition).test(number);
    });
    std::erase_if(entry.foreign_keys, [&](const ForeignKey& key) {
      if (std::ranges::count(key.columns, number) == 0) return false;
      command.catalog().lock_relation(key.referenced_table, LockMode::kAccessExclusive);
      return true;
    });
  });
  for (const ColumnNo other : table->live_columns()) {
    if (!columns_used_by(table->columns[other].generated)[number]) continue;
    plan.note_dependent(describe_column(table->columns[other]), cause);
    remove_column(command, table_oid, other, plan);
  }
}

}  // namespace

void remove_uses_of_type(Command& command, Oid table, const CatalogObject& type, DropPlan& plan) {
  const auto uses_type = [&](const ExprPtr& expr) {
    return std::ranges::count(types_used_by(expr), type.oid) > 0;
  };
  const auto note = [&](std::string_view part, const std::string& name, std::string_view word) {
    const std::string whole = command.describe(*command.get<TableEntry>(table));
    plan.note_dependent(fmt::format("{} {} {} {}", part, name, word, whole),
                        command.describe(type));
  };
  for (const ColumnNo number : command.get<TableEntry>(table)->live_columns()) {
    const Column column = command.get<TableEntry>(table)->columns[number];
    if (defining_object_of(column.type.type) != type.oid && !uses_type(column.generated)) continue;
    note("column", column.name, "of");
    remove_column(command, table, number, plan);
  }
  command.update<TableEntry>(table, [&](TableEntry& entry) {
    for (Column& column : entry.columns) {
      if (!uses_type(column.default_value)) continue;
      note("default value for column", column.name, "of");
      column.default_value = nullptr;
    }
    std::erase_if(entry.checks, [&](const CheckConstraint& check) {
      if (!uses_type(check.condition)) return false;
      note("constraint", check.name, "on");
      return true;
    });
  });
}

std::vector<ViewPtr> views_using_column(Command& command, Oid table, ColumnNo column) {
  const auto uses_column = [&](const ViewSource& source) {
    return source.relation == table && std::ranges::count(source.used_columns, column) > 0;
  };
  std::vector<ViewPtr> views;
  for (const ObjectPtr& dependent : command.latest()->dependents_of(table)) {
    const ViewPtr view = entry_cast<ViewEntry>(dependent);
    if (view != nullptr && std::ranges::any_of(view->sources, uses_column)) views.push_back(view);
  }
  return views;
}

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
  if (definition.generated != nullptr) {
    // Its own name is in scope, so that using it is refused as using any generated column is.
    TableEntry wider = table;
    wider.add_column(column);
    column.generated = bind_generated(command, wider, column, *definition.generated);
  }
  append_column(command, table, column, rewrite);
  return true;
}

void alter(Command& command, const TableEntry& table, const ast::alter::DropColumn& action) {
  refuse_system_column(action.column, "drop");
  if (action.if_exists && !table.find_column(action.column)) {
    command.notice(fmt::format("column \"{}\" of relation \"{}\" does not exist, skipping",
                               action.column, table.name));
    return;
  }
  DropPlan plan(command);
  remove_column(command, table.oid, require_column(table, action.column), plan);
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
  plan.add(sequence->oid);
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
  constexpr std::int64_t kMaxTarget = 10000;
  if (action.target < -1) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("statistics target {} is too low", action.target));
  }
  const ColumnNo number = column_to_alter(table, action.column);
  if (action.target > kMaxTarget) {
    command.report(Severity::kWarning,
                   {.state = SqlState::kInvalidParameterValue,
                    .message = fmt::format("lowering statistics target to {}", kMaxTarget)});
  }
  update_column(command, table, number, [&](Column& column) {
    column.statistics_target = static_cast<std::int32_t>(std::min(action.target, kMaxTarget));
  });
}

}  // namespace sw
