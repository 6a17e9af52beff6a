#include "commands/ddl/row_validation.h"

#include <algorithm>

#include "catalog/stored_expression.h"
#include "commands/ddl/foreign_keys.h"
#include "commands/ddl/table_storage.h"

namespace sw {
namespace {

template <typename Constraint>
bool has_validated(const std::vector<Constraint>& constraints, Oid oid) {
  const auto found = std::ranges::find(constraints, oid, &Constraint::oid);
  return found != constraints.end() && found->is_validated;
}

}  // namespace

RowValidation::RowValidation(Command& command, const TableEntry& original,
                             const ColumnSet& converted)
    : command_(command),
      original_(original),
      table_(command.get<TableEntry>(original.oid)),
      converted_(converted) {
  for (const ColumnNo number : table_->live_columns()) {
    // In a new column, a default that is the same for every row is in the layout.
    const bool has_no_nulls = number < original.columns.size()
                                  ? original.columns[number].not_null && !converted[number]
                                  : !table_->layout.columns[number].missing.get().is_null();
    if (table_->columns[number].not_null && !has_no_nulls) not_null_.push_back(number);
  }
  for (const CheckConstraint& check : table_->checks) {
    const bool still_holds = has_validated(original.checks, check.oid) &&
                             (columns_used_by(check.condition) & converted).none();
    if (check.is_validated && !still_holds) {
      checks_.emplace_back(&check, CompiledExpr(check.condition));
    }
  }
}

void RowValidation::check_row(Row row, EvalContext& context) const {
  for (const ColumnNo number : not_null_) {
    if (!row[number].is_null()) continue;
    const std::string& name = table_->columns[number].name;
    throw SqlError(
        SqlState::kNotNullViolation,
        fmt::format("column \"{}\" of relation \"{}\" contains null values", name, table_->name))
        .table(command_.latest()->schema_name_of(*table_), table_->name)
        .column(name);
  }
  for (const auto& [check, condition] : checks_) {
    const Value verdict = condition.evaluate(row, context);
    if (verdict.is_null() || verdict.is_true()) continue;
    throw SqlError(SqlState::kCheckViolation,
                   fmt::format("check constraint \"{}\" of relation \"{}\" is violated by some row",
                               check->name, table_->name))
        .table(command_.latest()->schema_name_of(*table_), table_->name)
        .constraint(check->name);
  }
}

void RowValidation::check_rows() const {
  if (not_null_.empty() && checks_.empty()) return;
  ColumnSet wanted;
  for (const ColumnNo number : not_null_) wanted.set(number);
  for (const auto& [check, condition] : checks_) wanted |= columns_used_by(check->condition);
  scan_latest_rows(command_, *table_, wanted,
                   [this](Row row, EvalContext& context) { check_row(row, context); });
}

void RowValidation::check_foreign_keys() const {
  const auto is_converted = [&](ColumnNo column) { return converted_[column]; };
  const TablePtr table = command_.get<TableEntry>(table_->oid);
  for (const ForeignKey& key : table->foreign_keys) {
    const bool still_holds = has_validated(original_.foreign_keys, key.oid) &&
                             std::ranges::none_of(key.columns, is_converted);
    if (key.is_validated && !still_holds) validate_foreign_key(command_, *table, key);
  }
  for (const auto& [referencing, key] : command_.latest()->keys_referencing(table->oid)) {
    if (key->is_validated && std::ranges::any_of(key->referenced_columns, is_converted)) {
      validate_foreign_key(command_, *referencing, *key);
    }
  }
}

}  // namespace sw
