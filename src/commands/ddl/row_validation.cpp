#include "commands/ddl/row_validation.h"

#include <algorithm>

#include "catalog/stored_expression.h"
#include "commands/ddl/foreign_keys.h"
#include "commands/ddl/table_storage.h"
#include "commands/inner_query.h"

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
    if (table_->columns[number].not_null && !has_no_nulls) rules_.not_null.push_back(number);
    if (number >= original.columns.size() && table_->columns[number].generated != nullptr) {
      rules_.generated.push_back(number);
    }
  }
  for (std::size_t position = 0; position < table_->checks.size(); ++position) {
    const CheckConstraint& check = table_->checks[position];
    const bool still_holds = has_validated(original.checks, check.oid) &&
                             (columns_used_by(check.condition) & converted).none();
    if (check.is_validated && !still_holds) rules_.checks.push_back(position);
  }
}

void RowValidation::check_rows() const {
  if (rules_.not_null.empty() && rules_.checks.empty()) return;
  ColumnSet wanted;
  for (const ColumnNo number : rules_.not_null) wanted.set(number);
  for (const std::size_t position : rules_.checks) {
    wanted |= columns_used_by(table_->checks[position].condition);
  }
  const RowRules rules(*table_, rules_);
  const CommandFrame frame(command_, table_->oid, Snapshot::Age::kLatest);
  scan_latest_rows(command_, *table_, wanted, [&](Row row, EvalContext& context) {
    rules.check(row, context, frame.context());
  });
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
