#include "binder/write/inserted_row.h"

#include <algorithm>
#include <set>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/write/write_target.h"

namespace sw {

InsertedRow::InsertedRow(const Relation& table, std::span<const ast::ColumnTarget> targets,
                         ast::Overriding overriding, StatementState& statement)
    : table_(table), targets_(targets), overriding_(overriding), statement_(statement) {
  statement.note_privileges(table.oid, privilege::kInsert);
  if (targets.empty()) columns_ = table.live_columns();
  for (const ast::ColumnTarget& target : targets) {
    const ColumnNo number = find_target_column(table, target);
    const auto earlier = std::ranges::find(columns_, number);
    if (earlier != columns_.end() &&
        (target.steps.empty() || !parts_.contains(earlier - columns_.begin()))) {
      throw SqlError(SqlState::kDuplicateColumn,
                     fmt::format("column \"{}\" specified more than once", target.name))
          .at(target.offset);
    }
    if (!target.steps.empty()) {
      Column& part = parts_[columns_.size()] = table.columns[number];
      Scope scope(statement, nullptr);
      ExprBinder(scope, clause::kValues)
          .replace_part(make_constant(part.type, Value()), target,
                        [&](const std::string& name, ColumnType type) {
                          part.name = name;
                          part.type = type;
                          return make_constant(type, Value());
                        });
    }
    columns_.push_back(number);
  }
}

const Column* InsertedRow::column_at(std::size_t position) const {
  if (const auto part = parts_.find(position); part != parts_.end()) return &part->second;
  return position < columns_.size() ? &table_.columns[columns_[position]] : nullptr;
}

void InsertedRow::check_width(std::span<const Term> terms) const {
  if (terms.size() > columns_.size()) {
    throw SqlError(SqlState::kSyntaxError, "INSERT has more expressions than target columns")
        .at(terms[columns_.size()].offset());
  }
  if (terms.size() < targets_.size()) {
    throw SqlError(SqlState::kSyntaxError, "INSERT has more target columns than expressions")
        .at(targets_[terms.size()].offset);
  }
}

ExprPtr InsertedRow::assign(const Column& column, const Term& term) const {
  if (term.expr == nullptr) return default_value_of(column, statement_);
  const ExprPtr value = statement_.coercer.assign(term, column.name, column.type);
  if (column.identity != Column::Identity::kNone && overriding_ == ast::Overriding::kUserValue) {
    return default_value_of(column, statement_);
  }
  const bool is_protected_identity =
      column.identity == Column::Identity::kAlways && overriding_ == ast::Overriding::kNone;
  if (column.generated != nullptr || is_protected_identity) {
    throw generated_always_error(
        column, fmt::format("cannot insert a non-DEFAULT value into column \"{}\"", column.name))
        .hint(is_protected_identity ? "Use OVERRIDING SYSTEM VALUE to override." : "");
  }
  return statement_.literals.lift(value);
}

std::vector<ExprPtr> InsertedRow::assign(std::span<const Term> terms) const {
  check_width(terms);
  for (const auto& [position, part] : parts_) {
    if (terms[position].expr == nullptr) throw default_in_part_error(targets_[position]);
  }
  std::vector<ExprPtr> values;
  values.reserve(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) values.push_back(assign(*column_at(i), terms[i]));
  return values;
}

std::vector<ExprPtr> InsertedRow::complete(std::span<const ExprPtr> values) const {
  std::vector<ExprPtr> row;
  for (const Column& column : table_.columns) row.push_back(default_value_of(column, statement_));
  for (std::size_t i = 0; i < values.size(); ++i) row[columns_[i]] = values[i];

  // The parts that are not given are NULL, whatever the column's default.
  std::map<ColumnNo, ExprPtr> assembled;
  for (const auto& [position, part] : parts_) {
    const ColumnNo number = columns_[position];
    ExprPtr& whole = assembled[number];
    if (whole == nullptr) whole = make_constant(table_.columns[number].type, Value());
    Scope scope(statement_, nullptr);
    whole = ExprBinder(scope, clause::kValues)
                .assign_part(whole, targets_[position], {values[position]});
  }
  for (const auto& [number, whole] : assembled) {
    row[number] = statement_.literals.lift(make_cast(whole, table_.columns[number].type, false));
  }
  return row;
}

std::vector<Assignment> InsertedRow::assignments(std::span<const ExprPtr> values) const {
  const std::vector<ExprPtr> row = complete(values);
  std::vector<Assignment> pairs;
  // A column that is given in parts is listed for each.
  for (const ColumnNo number : std::set(columns_.begin(), columns_.begin() + std::ssize(values))) {
    pairs.push_back({number, row[number]});
  }
  return pairs;
}

}  // namespace sw
