#include "executor/constraints/row_rules.h"

#include "catalog/catalog_session.h"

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

RowRules::RowRules(const TableEntry& table) : table_(table) {
  for (const ColumnNo number : table.live_columns()) {
    const Column& column = table.columns[number];
    if (column.generated != nullptr) generated_.push_back({number, CompiledExpr(column.generated)});
    if (column.not_null) not_null_.push_back(number);
  }
  for (const CheckConstraint& check : table.checks) checks_.emplace_back(check.condition);
}

void RowRules::add_generated_columns(ColumnSet& columns) const {
  for (const Generated& generated : generated_) columns.set(generated.column);
}

void RowRules::apply(std::span<Value> row, EvalContext& eval,
                     const ExecutionContext& context) const {
  for (const auto& [column, value] : generated_) row[column] = value.evaluate(row, eval);

  for (const ColumnNo number : not_null_) {
    if (!row[number].is_null()) continue;
    const std::string& name = table_.columns[number].name;
    throw violation(
        SqlState::kNotNullViolation,
        fmt::format(R"(null value in column "{}" of relation "{}" violates not-null constraint)",
                    name, table_.name),
        row, context)
        .column(name);
  }
  for (std::size_t i = 0; i < checks_.size(); ++i) {
    const Value verdict = checks_[i].evaluate(row, eval);
    if (verdict.is_null() || verdict.is_true()) continue;
    const std::string& name = table_.checks[i].name;
    throw violation(SqlState::kCheckViolation,
                    fmt::format(R"(new row for relation "{}" violates check constraint "{}")",
                                table_.name, name),
                    row, context)
        .constraint(name);
  }
}

SqlError RowRules::violation(SqlState state, std::string message, Row row,
                             const ExecutionContext& context) const {
  std::string values;
  std::string_view separator;
  for (const ColumnNo number : table_.live_columns()) {
    const Type& type = *table_.columns[number].type.type;
    values += std::exchange(separator, ", ");
    values += row[number].is_null()
                  ? "null"
                  : abbreviate_value(to_text(type, row[number], context.eval.format));
  }
  return SqlError(state, std::move(message))
      .detail(fmt::format("Failing row contains ({}).", values))
      .table(context.catalog.snapshot()->schema_name_of(table_), table_.name);
}

}  // namespace sw
