// Binding a query takes two steps, because its surroundings may have a say in the types of its
// outputs: in `INSERT INTO t SELECT '1'` and `SELECT NULL UNION SELECT 1` the literals are not
// text.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "binder/scope.h"

namespace sw {

// So that a row's description fits the protocol.
inline constexpr std::size_t kMaxTargets = 1664;

struct QueryDraft {
  struct Output {
    std::string name;
    const ast::Expr* source = nullptr;
  };

  // What the query computes for an output, which may be of type unknown until it is finished.
  Term output(std::size_t index) const {
    return {query->targets[index].value, outputs[index].source};
  }
  // The output, as an enclosing query reads it.
  ExprPtr reference_to(std::size_t index) const {
    return make_column(query->targets[index].value->type, query->targets[index].id);
  }
  std::vector<RangeColumn> columns() const;

  std::shared_ptr<Query> query;
  std::vector<Output> outputs;
  std::vector<OuterColumn> outer_columns;
  bool has_effects = false;
};

struct QueryOptions {
  std::optional<RowLock> inherited_lock;
  // Set if this is the body of a query of WITH RECURSIVE.
  ScopeCte* recursive_cte = nullptr;
};

QueryDraft draft_query(const ast::Select& select, StatementState& statement, Scope* parent,
                       const QueryOptions& options = {});

// Makes the outputs that are still unknown text, and lifts the select list's literals.
void finish_query(QueryDraft& draft, StatementState& statement);

// Replaces the outputs with `values`, which are what output() gave, or casts of that.
void cast_outputs(QueryDraft& draft, std::vector<ExprPtr> values, StatementState& statement);

// SELECT `values` FROM `source`.
std::shared_ptr<Query> select_from(FromItemPtr source, std::vector<ExprPtr> values,
                                   StatementState& statement);
std::shared_ptr<Query> select_from(QueryPtr source, std::vector<ExprPtr> values,
                                   StatementState& statement);

FromItemPtr make_from_item(FromItem::Source source, std::vector<ColumnId> lateral_columns = {});

std::vector<ResultColumn> describe_outputs(const QueryDraft& draft,
                                           const StatementState& statement);

}  // namespace sw
