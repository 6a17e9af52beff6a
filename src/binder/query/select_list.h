// A query's select list, and the clauses that may refer to it by name or by position: ORDER BY,
// GROUP BY and DISTINCT.
#pragma once

#include <optional>
#include <span>

#include "binder/query/query_draft.h"

namespace sw {

class SelectList {
 public:
  // Works on the draft's query, which must exist.
  SelectList(Scope& scope, QueryDraft& draft)
      : scope_(scope), draft_(draft), query_(*draft.query) {}

  void bind_targets(std::span<const ast::Target> targets, const Clause& clause);
  void add_output(std::string name, const Term& term);

  void bind_order_by(std::span<const ast::SortItem> items);
  void bind_group_by(const ast::SelectCore& core);
  // Both come after bind_order_by().
  void bind_distinct();
  void bind_distinct_on(const ast::ExprList& items);

 private:
  std::optional<std::size_t> find_output(const ast::Expr& item, const Clause& clause) const;
  std::optional<std::size_t> search_outputs(const ast::Expr& item, const Clause& clause) const;
  std::size_t find_or_add_target(const ast::Expr& item, const Clause& clause);
  // Returns its position among the keys.
  std::size_t find_or_add_key(const ast::Expr& item);
  // Gives the target a type, if it has none.
  const ExprPtr& settle_target(std::size_t index);

  Scope& scope_;
  QueryDraft& draft_;
  Query& query_;
  // Where each of the query's sort keys was written.
  std::vector<int> sort_offsets_;
};

}  // namespace sw
