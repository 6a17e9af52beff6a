#include "executor/constraints/row_rules.h"

#include "catalog/catalog_session.h"
#include "catalog/stored_expression.h"
#include "expr/user_function.h"

namespace sw {

namespace {

// Cuts a long value short, at a character's boundary.
std::string abbreviate_value(std::string text) {
  constexpr std::size_t kMaxBytes = 64;
  if (text.size() <= kMaxBytes) return text;
  std::size_t end = kMaxBytes;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return text.substr(0, end) + "...";
}

}  // namespace

bool sees_earlier_writes(const Expr& expr) {
  bool found = false;
  walk(expr, [&](const Expr& node) {
    found |= node.user_function && node.user_function->volatility == Volatility::kVolatile;
  });
  return found;
}

RowRules::RowRules(const TableEntry& table, bool is_referenced)
    : table_(table), is_child_(!table.foreign_keys.empty()), is_parent_(is_referenced) {
  for (const ColumnNo number : table.live_columns()) {
    const Column& column = table.columns[number];
    if (column.generated != nullptr) generated_.push_back({number, CompiledExpr(column.generated)});
    if (column.not_null) not_null_.push_back(number);
  }
  for (const CheckConstraint& constraint : table.checks) {
    checks_.push_back({&constraint, CompiledExpr(constraint.condition)});
    has_watching_check_ |= sees_earlier_writes(*constraint.condition);
  }
}

RowRules::RowRules(const RelationPtr& table, bool is_referenced,
                   std::span<const TriggerPtr> triggers)
    : RowRules(*table->as<TableEntry>(), is_referenced) {
  for (std::size_t i = 0; i < triggers_.size(); ++i) {
    triggers_[i] = TriggerSet::compile(table, triggers, static_cast<TriggerOperation>(i));
  }
}

RowRules::RowRules(const TableEntry& table, const PendingRules& pending)
    : table_(table), not_null_(pending.not_null), is_for_present_rows_(true) {
  for (const ColumnNo number : pending.generated) {
    generated_.push_back({number, CompiledExpr(table.columns[number].generated)});
  }
  for (const std::size_t position : pending.checks) {
    const CheckConstraint& constraint = table.checks[position];
    checks_.push_back({&constraint, CompiledExpr(constraint.condition)});
  }
}

AssignedColumns RowRules::assigning(const ColumnSet& columns) const {
  AssignedColumns assigned{.columns = columns, .named = columns};
  for (const Generated& generated : generated_) {
    assigned.columns.set(generated.column);
    // A trigger may change any input.
    if (fires_before_row(TriggerOperation::kUpdate) ||
        (columns_used_by(table_.columns[generated.column].generated) & columns).any()) {
      assigned.named.set(generated.column);
    }
  }
  for (const ColumnNo number : not_null_) {
    if (assigned.columns[number]) assigned.required.push_back(number);
  }
  return assigned;
}

void RowRules::check(Row row, EvalContext& eval, const ExecutionContext& context) const {
  for (const ColumnNo number : not_null_) {
    if (row[number].is_null()) throw null_violation(number, row, context);
  }
  for (const auto& [constraint, condition] : checks_) {
    const Value verdict = condition.evaluate(row, eval);
    if (!verdict.is_null() && !verdict.is_true()) {
      throw check_violation(constraint->name, row, context);
    }
  }
}

SqlError RowRules::null_violation(ColumnNo column, Row row, const ExecutionContext& context) const {
  const std::string& name = table_.columns[column].name;
  const std::string subject = fmt::format(R"(column "{}" of relation "{}")", name, table_.name);
  std::string message = is_for_present_rows_
                            ? fmt::format("{} contains null values", subject)
                            : fmt::format("null value in {} violates not-null constraint", subject);
  return violation(SqlState::kNotNullViolation, std::move(message), row, context).column(name);
}

SqlError RowRules::check_violation(const std::string& name, Row row,
                                   const ExecutionContext& context) const {
  std::string message =
      is_for_present_rows_
          ? fmt::format(R"(check constraint "{}" of relation "{}" is violated by some row)", name,
                        table_.name)
          : fmt::format(R"(new row for relation "{}" violates check constraint "{}")", table_.name,
                        name);
  return violation(SqlState::kCheckViolation, std::move(message), row, context).constraint(name);
}

SqlError RowRules::violation(SqlState state, std::string message, Row row,
                             const ExecutionContext& context) const {
  SqlError error(state, std::move(message));
  error.table(context.catalog.snapshot()->schema_name_of(table_), table_.name);
  // A validation reads only the columns that it tests.
  if (is_for_present_rows_) return error;

  std::string values;
  std::string_view separator;
  for (const ColumnNo number : table_.live_columns()) {
    const Type& type = *table_.columns[number].type.type;
    values += std::exchange(separator, ", ");
    values += row[number].is_null()
                  ? "null"
                  : abbreviate_value(to_text(type, row[number], context.eval.format));
  }
  return error.detail(fmt::format("Failing row contains ({}).", values));
}

}  // namespace sw
