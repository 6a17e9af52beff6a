#include "binder/query/set_operation.h"

#include <array>

#include "base/sql_error.h"
#include "binder/query/query_draft.h"
#include "binder/query/with_clause.h"

namespace sw {
namespace {

QueryDraft draft_side(const ast::SetOperation& operation, const ast::Select& side, Scope& scope) {
  if (!side.locking.empty()) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "FOR UPDATE is not allowed with UNION/INTERSECT/EXCEPT");
  }
  // Recursion needs more input to give more output, never less.
  using Kind = ast::SetOperation::Kind;
  const bool is_barrier = (operation.kind != Kind::kUnion && operation.all) ||
                          (operation.kind == Kind::kExcept && &side == operation.right.get());
  const Override barrier(scope.recursion_barrier,
                         is_barrier ? set_operation_keyword(operation.kind) : std::string_view());
  return draft_query(side, scope.statement, &scope);
}

// The self-reference was given the types of the first term, so the result must have them too.
void check_recursive_type(const ScopeCte& cte, std::size_t index, const Term& first,
                          ColumnType overall) {
  const ColumnType assumed = cte.columns[index].value->type;
  if (assumed == overall) return;
  throw SqlError(
      SqlState::kDatatypeMismatch,
      fmt::format("recursive query \"{}\" column {} has type {} in non-recursive term "
                  "but type {} overall",
                  cte.syntax->name, index + 1, display_name(assumed), display_name(overall)))
      .hint("Cast the output of the non-recursive term to the correct type.")
      .at(first.offset());
}

}  // namespace

std::string_view set_operation_keyword(ast::SetOperation::Kind kind) {
  static constexpr std::array kKeywords{"UNION", "INTERSECT", "EXCEPT"};
  return kKeywords.at(static_cast<std::size_t>(kind));
}

BoundSetOperation bind_set_operation(const ast::SetOperation& operation, ScopeCte* recursive_cte,
                                     Scope& scope) {
  StatementState& statement = scope.statement;
  const std::string_view keyword = set_operation_keyword(operation.kind);
  if (operation.kind != ast::SetOperation::Kind::kUnion) recursive_cte = nullptr;

  if (recursive_cte != nullptr) recursive_cte->stage = ScopeCte::Stage::kFirstTerm;
  QueryDraft left = draft_side(operation, *operation.left, scope);
  if (recursive_cte != nullptr) begin_recursive_term(*recursive_cte, left.columns(), scope);
  QueryDraft right = draft_side(operation, *operation.right, scope);
  if (left.outputs.size() != right.outputs.size()) {
    throw SqlError(SqlState::kSyntaxError,
                   fmt::format("each {} query must have the same number of columns", keyword))
        .at(right.outputs.empty() ? -1 : right.output(0).offset());
  }

  const bool is_recursive =
      recursive_cte != nullptr && statement.result.ctes[recursive_cte->index].is_recursive;
  const bool compares_rows = operation.kind != ast::SetOperation::Kind::kUnion || !operation.all;
  SetOperationSource source{.kind = static_cast<SetOperationSource::Kind>(operation.kind),
                            .all = operation.all};
  BoundSetOperation bound;
  std::vector<ExprPtr> left_values;
  std::vector<ExprPtr> right_values;
  for (std::size_t i = 0; i < left.outputs.size(); ++i) {
    std::array sides{left.output(i), right.output(i)};
    const ColumnType type = statement.coercer.unify(sides, keyword);
    if (compares_rows) require_equality(sides[0]);
    if (is_recursive) check_recursive_type(*recursive_cte, i, sides[0], type);
    left_values.push_back(sides[0].expr);
    right_values.push_back(sides[1].expr);

    source.columns.push_back({statement.add_column(left.outputs[i].name), type});
    bound.columns.push_back({left.outputs[i].name, make_column(type, source.columns.back().id)});
    bound.sources.push_back(left.outputs[i].source);
  }
  cast_outputs(left, std::move(left_values), statement);
  cast_outputs(right, std::move(right_values), statement);
  finish_query(left, statement);
  finish_query(right, statement);
  source.left = left.query;
  source.right = right.query;
  bound.item = make_from_item(std::move(source));
  return bound;
}

}  // namespace sw
