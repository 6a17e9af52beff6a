#include "binder/query/with_clause.h"

#include <algorithm>

#include "base/sql_error.h"
#include "binder/query/ranges.h"
#include "binder/statement_body.h"
#include "parser/ast/statement.h"

namespace sw {
namespace {

void set_cte_columns(ScopeCte& cte, std::vector<RangeColumn> columns) {
  const ast::NameList& names = cte.syntax->columns;
  if (names.size() > columns.size()) {
    throw SqlError(
        SqlState::kInvalidColumnReference,
        fmt::format("WITH query \"{}\" has {} columns available but {} columns specified",
                    cte.syntax->name, columns.size(), names.size()))
        .at(cte.syntax->offset);
  }
  for (std::size_t i = 0; i < names.size(); ++i) columns[i].name = names[i];
  cte.columns = std::move(columns);
}

void check_recursive_body(const ast::Select& select) {
  const auto refuse = [](std::string_view clause) {
    return SqlError(SqlState::kFeatureNotSupported,
                    fmt::format("{} in a recursive query is not implemented", clause));
  };
  if (!select.order_by.empty()) throw refuse("ORDER BY").at(start_of(*select.order_by[0].expr));
  if (select.offset != nullptr) throw refuse("OFFSET").at(start_of(*select.offset));
  if (select.limit != nullptr) throw refuse("LIMIT").at(start_of(*select.limit));
}

void bind_cte(ScopeCte& cte, Scope& scope, bool may_recurse) {
  StatementState& statement = scope.statement;
  const ast::CommonTable& syntax = *cte.syntax;
  const auto* select = syntax.query->as<ast::Select>();
  if (select == nullptr && scope.parent != nullptr) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "WITH clause containing a data-modifying statement must be at the top level")
        .at(syntax.offset);
  }

  cte.stage = ScopeCte::Stage::kBody;
  cte.index = static_cast<std::uint32_t>(statement.result.ctes.size());
  statement.result.ctes.push_back(
      {.name = syntax.name,
       .materialization = static_cast<Cte::Materialization>(syntax.materialize)});
  BoundBody body = bind_body(*syntax.query, statement, &scope, may_recurse ? &cte : nullptr);

  cte.stage = ScopeCte::Stage::kBound;
  cte.returns_rows = body.returns_rows;
  cte.outer_columns = body.outputs.outer_columns;
  set_cte_columns(cte, body.outputs.columns());

  Cte& bound = statement.result.ctes[cte.index];
  if (bound.is_recursive) check_recursive_body(*select);
  bound.body = std::move(body.body);
  for (const OuterColumn& outer : cte.outer_columns) bound.outer_columns.push_back(outer.column.id);
}

// What a reference from `scope` lies within that recursion cannot pass through; empty if nothing.
std::string_view recursion_obstacle(const Scope& scope, const Scope& owner) {
  for (const Scope* level = &scope; level != &owner; level = level->parent) {
    if (level->clause != &clause::kFrom) return "a subquery";
    if (level->in_nullable_side) return "an outer join";
    if (!level->recursion_barrier.empty()) return level->recursion_barrier;
  }
  return {};
}

void check_self_reference(const ScopeCte& cte, const Scope& scope, const Scope& owner, int offset) {
  const std::string& name = cte.syntax->name;
  // Queries are numbered as they are begun, so a later one that is unfinished lies in between.
  for (const ScopeCte& other : owner.ctes) {
    if (other.stage == ScopeCte::Stage::kBound || other.stage == ScopeCte::Stage::kPending)
      continue;
    if (other.index <= cte.index) continue;
    throw SqlError(SqlState::kFeatureNotSupported,
                   "mutual recursion between WITH items is not implemented")
        .at(cte.syntax->offset);
  }
  if (cte.stage == ScopeCte::Stage::kBody) {
    const std::string_view problem =
        cte.syntax->query->as<ast::Select>() == nullptr
            ? "must not contain data-modifying statements"
            : "does not have the form non-recursive-term UNION [ALL] recursive-term";
    throw SqlError(SqlState::kInvalidRecursion,
                   fmt::format("recursive query \"{}\" {}", name, problem))
        .at(cte.syntax->offset);
  }

  std::string place;
  if (cte.stage == ScopeCte::Stage::kFirstTerm) {
    place = "within its non-recursive term";
  } else if (const std::string_view obstacle = recursion_obstacle(scope, owner);
             !obstacle.empty()) {
    place = fmt::format("within {}", obstacle);
  } else if (scope.statement.result.ctes[cte.index].is_recursive) {
    place = "more than once";
  } else {
    return;
  }
  throw SqlError(SqlState::kInvalidRecursion,
                 fmt::format("recursive reference to query \"{}\" must not appear {}", name, place))
      .at(offset);
}

FromItemPtr refer_to_cte(ScopeCte& cte, Scope& owner, const ast::TableRef& reference,
                         Scope& scope) {
  StatementState& statement = scope.statement;
  if (cte.stage == ScopeCte::Stage::kPending) bind_cte(cte, owner, true);
  const bool is_self_reference = cte.stage != ScopeCte::Stage::kBound;
  if (is_self_reference) {
    check_self_reference(cte, scope, owner, reference.name.offset);
    statement.result.ctes[cte.index].is_recursive = true;
    scope.has_self_reference = true;
    scope.note_outer(cte.last_round);
  } else if (cte.returns_rows) {
    ++statement.result.ctes[cte.index].reference_count;
  } else {
    throw SqlError(
        SqlState::kFeatureNotSupported,
        fmt::format("WITH query \"{}\" does not have a RETURNING clause", cte.syntax->name))
        .at(reference.name.offset);
  }
  for (const OuterColumn& outer : cte.outer_columns) scope.note_outer(outer);

  CteSource source{.index = cte.index, .is_self_reference = is_self_reference};
  FromRange range{.name = reference.name.name};
  for (const RangeColumn& column : cte.columns) {
    const ColumnType type = column.value->type;
    // The recursive term need not give what the first one does, beyond its type.
    const ColumnId origin = column.value->as<ColumnNode>()->id;
    const ColumnLineage lineage = is_self_reference ? ColumnLineage() : statement.lineage[origin];
    source.columns.push_back({statement.add_column({}, lineage), type});
    range.columns.push_back({column.name, make_column(type, source.columns.back().id)});
  }
  source.alias = add_range(std::move(range), reference.alias, scope).name;
  return make_from_item(std::move(source));
}

}  // namespace

void bind_with_clause(const ast::With& with, Scope& scope) {
  const std::span<const ast::CommonTable> tables = with.tables;
  // References to the elements must stay valid.
  scope.ctes.reserve(tables.size());
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (scope.cte_positions.contains(tables[i].name)) {
      throw SqlError(SqlState::kDuplicateAlias,
                     fmt::format("WITH query name \"{}\" specified more than once", tables[i].name))
          .at(tables[i].offset);
    }
    ScopeCte cte{.syntax = &tables[i]};
    if (!with.recursive) bind_cte(cte, scope, false);
    scope.ctes.push_back(std::move(cte));
    scope.cte_positions.emplace(tables[i].name, i);
  }
  for (ScopeCte& cte : scope.ctes) {
    if (cte.stage == ScopeCte::Stage::kPending) bind_cte(cte, scope, true);
  }
}

FromItemPtr bind_cte_reference(const ast::TableRef& reference, Scope& scope) {
  if (!reference.name.schema.empty()) return nullptr;
  for (Scope* owner = &scope; owner != nullptr; owner = owner->parent) {
    const auto found = owner->cte_positions.find(reference.name.name);
    if (found == owner->cte_positions.end()) continue;
    return refer_to_cte(owner->ctes[found->second], *owner, reference, scope);
  }
  return nullptr;
}

std::vector<std::uint32_t> varying_ctes_of(const Scope& scope) {
  std::vector<std::uint32_t> indexes;
  for (const ScopeCte& cte : scope.ctes) {
    if (!cte.outer_columns.empty()) indexes.push_back(cte.index);
  }
  return indexes;
}

void begin_recursive_term(ScopeCte& cte, std::vector<RangeColumn> columns, Scope& scope) {
  cte.last_round = {{scope.statement.add_column(), {bool_type()}}, &scope};
  for (RangeColumn& column : columns) {
    if (!is_unknown(*column.value->type.type)) continue;
    column.value = make_column({text_type()}, column.value->as<ColumnNode>()->id);
  }
  set_cte_columns(cte, std::move(columns));
  cte.stage = ScopeCte::Stage::kRecursiveTerm;
}

}  // namespace sw
