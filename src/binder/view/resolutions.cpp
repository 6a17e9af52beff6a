#include "binder/view/resolutions.h"

#include <algorithm>

#include "binder/expr/name_lookup.h"
#include "binder/scope.h"

namespace sw {

// A subquery in a named window is bound once for each use, so a range may come again with new ids.
void Resolutions::note_range(const FromRange& range, const ast::Alias& alias) {
  Range noted{.stored = {.name = range.name,
                         .relation = range.relation == nullptr ? kNoOid : range.relation->oid,
                         .has_alias = !alias.name.empty(),
                         .lists_columns = !alias.columns.empty() || range.is_function}};
  for (std::size_t i = 0; i < range.columns.size(); ++i) {
    const RangeColumn& column = range.columns[i];
    const std::size_t number = range.number_of(i);
    if (range.relation == nullptr || i < alias.columns.size()) {
      noted.stored.columns.resize(number + 1);
      noted.stored.columns[number] = column.name;
    }
    if (range.is_join) {
      noted.values.push_back(column.value);
    } else {
      places[column.value->as<ColumnNode>()->id] = {&alias, std::to_string(number)};
    }
  }
  for (ColumnId i = 0; range.table && i < kSystemColumnCount; ++i) {
    const auto column = static_cast<SystemColumn>(i);
    places[range.table->id_of(column)] = {&alias, std::string(system_column_name(column))};
  }
  ranges.insert_or_assign(&alias, std::move(noted));
}

void Resolutions::note_value(const ast::Expr& expr, const ExprPtr& value) {
  values[&expr] = value;
  if (expr.as<ast::Subquery>() == nullptr) return;
  const ast::Expr* first = first_subqueries_.try_emplace(value, &expr).first->second;
  if (first != &expr) repeats[&expr] = first;
}

void Resolutions::note_routine(int offset, const Function& routine) {
  std::vector<const Function*>& chosen = routines[offset];
  if (std::ranges::count(chosen, &routine) == 0) chosen.push_back(&routine);
}

void Resolutions::note_literal(const ast::Expr& source, const ExprPtr& constant) {
  const ast::Expr* literal = &source;
  // These two pass a string on with its type undecided.
  while (true) {
    if (const auto* collate = literal->as<ast::Collate>()) {
      literal = collate->operand.get();
    } else if (const auto* named = literal->as<ast::NamedArgument>()) {
      literal = named->value.get();
    } else {
      break;
    }
  }
  const auto* written = literal->as<ast::Literal>();
  if (written == nullptr ||
      (written->kind != LiteralKind::kString && written->kind != LiteralKind::kBits))
    return;
  std::vector<ExprPtr>& readings = literals[literal];
  const auto is_alike = [&](const ExprPtr& other) { return other->type == constant->type; };
  if (std::ranges::none_of(readings, is_alike)) readings.push_back(constant);
}

}  // namespace sw
