#include "binder/query/select_list.h"

#include <algorithm>
#include <charconv>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/name_lookup.h"
#include "binder/query/grouping_sets.h"
#include "binder/view/resolutions.h"

namespace sw {
namespace {

ColumnId sorted_target(const SortKey& key) { return key.value->as<ColumnNode>()->id; }

}  // namespace

void SelectList::bind_targets(std::span<const ast::Target> targets, const Clause& clause) {
  ExprBinder binder(scope_, clause);
  for (const ast::Target& target : targets) {
    if (std::optional<std::vector<NamedTerm>> columns = binder.try_expand(*target.expr)) {
      for (NamedTerm& column : *columns) add_output(std::move(column.name), column.term);
    } else {
      add_output(target.alias.empty() ? column_name_of(*target.expr) : target.alias,
                 binder.bind(*target.expr));
    }
  }
}

void SelectList::add_output(std::string name, const Term& term) {
  if (query_.output_count == kMaxTargets) {
    throw SqlError(SqlState::kTooManyColumns,
                   fmt::format("target lists can have at most {} entries", kMaxTargets));
  }
  query_.targets.push_back({scope_.statement.add_column_for(*term.expr), term.expr});
  draft_.outputs.push_back({std::move(name), term.source});
  ++query_.output_count;
}

const ExprPtr& SelectList::settle_target(std::size_t index) {
  ExprPtr& value = query_.targets[index].value;
  if (index < query_.output_count) value = scope_.statement.coercer.settle(draft_.output(index));
  return value;
}

std::optional<std::size_t> SelectList::find_output(const ast::Expr& item,
                                                   const Clause& clause) const {
  const std::optional<std::size_t> position = search_outputs(item, clause);
  if (Resolutions* resolutions = scope_.statement.resolutions; position && resolutions != nullptr) {
    resolutions->outputs[&item] = {*position, query_.targets[*position].value};
  }
  return position;
}

std::optional<std::size_t> SelectList::search_outputs(const ast::Expr& item,
                                                      const Clause& clause) const {
  if (const auto* literal = item.as<ast::Literal>()) {
    if (literal->kind != LiteralKind::kInt4) {
      throw SqlError(SqlState::kSyntaxError, fmt::format("non-integer constant in {}", clause.name))
          .at(item.offset);
    }
    std::size_t position = 0;
    std::from_chars(literal->text.data(), literal->text.data() + literal->text.size(), position);
    if (position >= 1 && position <= query_.output_count) return position - 1;
    throw SqlError(SqlState::kInvalidColumnReference,
                   fmt::format("{} position {} is not in select list", clause.name, literal->text))
        .at(item.offset);
  }

  const auto* reference = item.as<ast::ColumnRef>();
  if (reference == nullptr || reference->star || reference->names.size() != 1) return std::nullopt;
  const std::string& name = reference->names.front();
  // GROUP BY prefers a column of the input; the others prefer an output.
  if (&clause == &clause::kGroupBy && has_local_column(scope_, name, item.offset)) {
    return std::nullopt;
  }
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < query_.output_count; ++i) {
    if (draft_.outputs[i].name != name) continue;
    if (!found) {
      found = i;
    } else if (!are_equal(*query_.targets[*found].value, *query_.targets[i].value)) {
      throw SqlError(SqlState::kAmbiguousColumn,
                     fmt::format("{} \"{}\" is ambiguous", clause.name, name))
          .at(item.offset);
    }
  }
  return found;
}

std::size_t SelectList::find_or_add_target(const ast::Expr& item, const Clause& clause) {
  if (const std::optional<std::size_t> output = find_output(item, clause)) return *output;
  const Term term = ExprBinder(scope_, clause).bind(item);
  const ExprPtr value = scope_.statement.coercer.settle(term);
  for (std::size_t i = 0; i < query_.targets.size(); ++i) {
    const Expr& target = *query_.targets[i].value;
    if (are_equal(target, *value) || are_equal(target, *term.expr)) return i;
  }
  query_.targets.push_back({scope_.statement.add_column_for(*value), value});
  return query_.targets.size() - 1;
}

void SelectList::bind_order_by(std::span<const ast::SortItem> items) {
  for (const ast::SortItem& item : items) {
    const std::size_t index = find_or_add_target(*item.expr, clause::kOrderBy);
    const ExprPtr& value = settle_target(index);
    require_ordering({value, item.expr.get()});
    const ColumnId id = query_.targets[index].id;
    if (std::ranges::count(query_.order_by, id, sorted_target) > 0) continue;
    query_.order_by.push_back(make_sort_key(make_column(value->type, id), item));
    sort_offsets_.push_back(start_of(*item.expr));
  }
}

std::size_t SelectList::find_or_add_key(const ast::Expr& item) {
  const std::optional<std::size_t> output = find_output(item, clause::kGroupBy);
  const ExprPtr key =
      output ? settle_target(*output)
             : scope_.statement.coercer.settle(ExprBinder(scope_, clause::kGroupBy).bind(item));

  if (auto at = scope_.find_mention(*key, [&](ColumnId id) { return scope_.is_aggregate(id); })) {
    throw SqlError(SqlState::kGroupingError, "aggregate functions are not allowed in GROUP BY")
        .at(*at);
  }
  if (auto at = scope_.find_mention(*key, [&](ColumnId id) { return scope_.is_window_call(id); })) {
    throw SqlError(SqlState::kWindowingError, "window functions are not allowed in GROUP BY")
        .at(*at);
  }
  require_equality({key, &item});
  for (std::size_t i = 0; i < query_.group_by.size(); ++i) {
    if (are_equal(*query_.group_by[i].value, *key)) return i;
  }
  query_.group_by.push_back({scope_.statement.add_column_for(*key), key});
  return query_.group_by.size() - 1;
}

void SelectList::bind_group_by(const ast::SelectCore& core) {
  if (core.group_by.empty()) return;
  std::vector<GroupingSet>& sets = scope_.grouping_sets;
  sets = expand_grouping_sets(core.group_by,
                              [this](const ast::Expr& item) { return find_or_add_key(item); });
  if (!core.has_distinct_sets) return;
  std::ranges::sort(sets);
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
}

void SelectList::bind_distinct() {
  for (std::size_t i = 0; i < query_.output_count; ++i) {
    settle_target(i);
    require_equality(draft_.output(i));
    query_.distinct_on.push_back(query_.targets[i].id);
  }
  for (std::size_t i = 0; i < query_.order_by.size(); ++i) {
    if (std::ranges::count(query_.distinct_on, sorted_target(query_.order_by[i])) > 0) continue;
    throw SqlError(SqlState::kInvalidColumnReference,
                   "for SELECT DISTINCT, ORDER BY expressions must appear in select list")
        .at(sort_offsets_[i]);
  }
}

void SelectList::bind_distinct_on(const ast::ExprList& items) {
  query_.has_distinct_on = true;
  std::vector<const ast::Expr*> sources;
  std::vector<ExprPtr> keys;
  for (const ast::ExprPtr& item : items) {
    const std::size_t index = find_or_add_target(*item, clause::kDistinctOn);
    const ExprPtr& value = settle_target(index);
    require_equality({value, item.get()});
    const ColumnId id = query_.targets[index].id;
    if (std::ranges::count(query_.distinct_on, id) > 0) continue;
    query_.distinct_on.push_back(id);
    keys.push_back(make_column(value->type, id));
    sources.push_back(item.get());
  }

  const auto first_other = std::ranges::find_if(query_.order_by, [&](const SortKey& key) {
    return std::ranges::count(query_.distinct_on, sorted_target(key)) == 0;
  });
  const bool sorts_by_others = first_other != query_.order_by.end();
  const std::vector<SortKey> leading(query_.order_by.begin(), first_other);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (std::ranges::count(leading, query_.distinct_on[i], sorted_target) > 0) continue;
    if (sorts_by_others) {
      throw SqlError(SqlState::kInvalidColumnReference,
                     "SELECT DISTINCT ON expressions must match initial ORDER BY expressions")
          .at(start_of(*sources[i]));
    }
    query_.order_by.push_back({.value = keys[i]});
  }
}

}  // namespace sw
