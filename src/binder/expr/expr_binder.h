// Binds the expressions of one clause of one query. While it exists, the scope knows that clause to
// be the current one.
//
// Aggregates, window calls and set-returning functions are added to the scope, and come back as
// references to their columns. Each group of methods below has a source file of its own.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "binder/scope.h"
#include "expr/function.h"

namespace sw {

struct QueryDraft;

struct NamedTerm {
  std::string name;
  Term term;
  // As in NamedField.
  Oid relation = 0;
  ColumnNo column = 0;
};

class ExprBinder {
 public:
  ExprBinder(Scope& scope, const Clause& clause)
      : scope_(scope),
        statement_(scope.statement),
        coercer_(scope.statement.coercer),
        clause_(clause),
        current_clause_(scope.clause, &clause) {}

  // The result may be of type unknown.
  Term bind(const ast::Expr& expr);
  // A boolean; null if `expr` is.
  ExprPtr bind_condition(const ast::ExprPtr& expr);
  // A value that may not depend on this query's rows, as in LIMIT.
  ExprPtr bind_row_independent(const ast::Expr& expr, const Type& type);
  ExprPtr require_row_independent(const Term& term, const Type& type);

  // The columns of `*`, `t.*` or `(record).*`; nullopt for any other expression.
  std::optional<std::vector<NamedTerm>> try_expand(const ast::Expr& expr);
  // Binds each, expanding stars.
  std::vector<Term> bind_list(const ast::ExprList& exprs);
  // The same, but the word DEFAULT gives a term with no expression.
  std::vector<Term> bind_list_with_defaults(const ast::ExprList& exprs);
  // The outputs of a subquery that gives one row, as fields of a column that is added to `shared`.
  std::vector<Term> bind_row_subquery(const ast::Expr& expr, std::vector<ComputedColumn>& shared);
  // Like bind(), but a set-returning function at the top stays a call.
  ExprPtr bind_table_function(const ast::Expr& expr);
  // What CALL calls.
  ExprPtr bind_procedure(const ast::Expr& expr);
  // The result has no calls yet.
  Window bind_window(const ast::Window& syntax);
  // `container` with the part that `target` selects replaced by `value`. If the container is of a
  // domain, the result is not yet.
  ExprPtr assign_part(const ExprPtr& container, const ast::ColumnTarget& target, const Term& value);
  // The same, but the value is asked for once the part's name and type are known.
  using PartValue = FunctionRef<ExprPtr(const std::string& name, ColumnType type)>;
  ExprPtr replace_part(const ExprPtr& container, const ast::ColumnTarget& target, PartValue value);
  // `argument.name` as the call name(argument). Null if there is no such function.
  ExprPtr call_as_field(const std::string& name, const Term& argument, int offset);
  ExprPtr apply_operator(const ast::QualifiedName& name, const Term& left, const Term& right);

 private:
  struct ResolvedCall {
    const Function* function = nullptr;
    std::vector<ExprPtr> args;
    ColumnType result;
  };

  // expr_binder.cpp
  ExprPtr bind_node(const ast::Literal& literal, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Parameter& parameter, const ast::Expr& expr);
  ExprPtr bind_node(const ast::ColumnRef& reference, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Cast& cast, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Collate& collate, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Default& word, const ast::Expr& expr);
  std::optional<std::vector<NamedTerm>> expand(const ast::Expr& expr);
  ExprPtr bind_node(const ast::MergeAction& call, const ast::Expr& expr);
  void append_terms(const ast::Expr& expr, std::vector<Term>& terms);
  ExprPtr mention(ColumnType type, ColumnId id, Scope& owner, int offset);

  // operators.cpp
  ExprPtr bind_node(const ast::Operator& op, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Logical& logical, const ast::Expr& expr);
  ExprPtr bind_node(const ast::IsTest& test, const ast::Expr& expr);
  ExprPtr bind_node(const ast::IsDistinct& test, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Between& between, const ast::Expr& expr);
  ExprPtr bind_node(const ast::InList& list, const ast::Expr& expr);
  ExprPtr bind_node(const ast::ArrayComparison& comparison, const ast::Expr& expr);
  std::vector<Term> bind_comparand(const ast::Expr& expr, bool as_row);
  const Function& choose_operator(const ast::QualifiedName& name,
                                  std::span<const Type* const> types);
  ResolvedCall resolve_operator(const ast::QualifiedName& name, std::span<const Term> operands);
  ExprPtr compare_rows(const ast::QualifiedName& op, std::span<const Term> left,
                       std::span<const Term> right);
  ExprPtr order_rows(std::span<const ExprPtr> pairs);
  ExprPtr bind_null_test(const Term& operand, bool negated);
  ExprPtr quantify(const ast::QualifiedName& op, bool all, const Term& left, const Term& array);

  // conditionals.cpp
  ExprPtr bind_node(const ast::Case& choice, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Conditional& conditional, const ast::Expr& expr);
  void reject_sets_in(const Expr& expr, std::string_view construct) const;

  // containers.cpp
  ExprPtr bind_node(const ast::Array& array, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Row& row, const ast::Expr& expr);
  ExprPtr bind_node(const ast::Indirection& indirection, const ast::Expr& expr);
  ExprPtr bind_array(const ast::Expr& expr, std::optional<ColumnType> wanted);
  Term apply_steps(Term base, std::span<const ast::IndirectionStep> steps);
  ExprPtr subscript_array(const Term& array, std::span<const ast::IndirectionStep> steps);
  ExprPtr bind_hstore_key(std::span<const ast::IndirectionStep> steps);
  ExprPtr subscript_jsonb(Term document, std::span<const ast::IndirectionStep> steps);
  ExprPtr bind_jsonb_key(const ast::IndirectionStep& step, const Term& document);
  ExprPtr bind_array_index(const ast::Expr& index);

  // fields.cpp
  std::vector<NamedTerm> split_record(const Term& record);
  ExprPtr select_field(const Term& row, const ast::FieldSelection& selection);
  // Null unless the call names a field of its one argument.
  ExprPtr field_as_call(const ast::FunctionCall& call, std::span<const Term> arguments, int offset);

  // assigned_parts.cpp
  ExprPtr replace_steps(const ExprPtr& container, std::span<const ast::IndirectionStep> steps,
                        const std::string& name, PartValue value);

  // calls.cpp
  ExprPtr bind_node(const ast::FunctionCall& call, const ast::Expr& expr);
  ExprPtr bind_node(const ast::NamedArgument& argument, const ast::Expr& expr);
  ExprPtr bind_node(const ast::SessionValue& value, const ast::Expr& expr);
  ExprPtr bind_call(const ast::FunctionCall& call, int offset);
  std::vector<Term> bind_arguments(const ast::FunctionCall& call);
  std::vector<const Function*> overloads_of(const ast::QualifiedName& name, int offset) const;
  // May put `arguments` in another order, and add to them.
  std::vector<const Function*> choose_overloads(const ast::FunctionCall& call,
                                                std::vector<Term>& arguments, int offset) const;
  ResolvedCall cast_arguments(const Function& function, std::span<const Term> arguments);
  // Adds what only a user's function has: a privilege, domains, and defaults with effects.
  void note_user_call(const UserFunction& function, ResolvedCall& call);
  ExprPtr add_expansion(ExprPtr call, int offset);

  // routine/variable_references.cpp
  ExprPtr bind_node(const ast::PartAssignment& assignment, const ast::Expr& expr);
  bool names_variable(const ast::ColumnRef& reference, int offset);
  ExprPtr bind_variable(std::span<const std::string> names, const ast::Expr& expr);
  std::vector<NamedTerm> expand_variable(const ast::ColumnRef& reference, const ast::Expr& expr);

  // json.cpp
  ExprPtr bind_node(const ast::JsonConstructor& call, const ast::Expr& expr);
  ExprPtr bind_node(const ast::IsJson& test, const ast::Expr& expr);
  std::vector<Term> bind_json_arguments(const ast::JsonConstructor& call, int offset);

  // aggregates.cpp
  ExprPtr bind_node(const ast::Grouping& grouping, const ast::Expr& expr);
  ExprPtr bind_node(const ast::GroupingSets& sets, const ast::Expr& expr);
  std::vector<std::size_t> count_outer_columns() const;
  ExprPtr add_aggregate(const ast::FunctionCall& call, ResolvedCall resolved,
                        std::span<const std::size_t> outer_counts, int offset);
  std::vector<SortKey> bind_sort_keys(std::span<const ast::SortItem> items);

  // windows.cpp
  ExprPtr add_window_call(const ast::FunctionCall& call, ResolvedCall resolved, int offset);
  WindowFrame::Bound bind_frame_bound(const ast::FrameBound& syntax, const Window& window);

  // subqueries.cpp
  ExprPtr bind_node(const ast::Subquery& subquery, const ast::Expr& expr);
  ExprPtr bind_subquery(const ast::Subquery& subquery, int offset);
  QueryDraft draft_subquery(const ast::Subquery& subquery, int offset);
  ExprPtr compare_with_rows(const ast::QualifiedName& op, std::vector<Term> left,
                            Subquery::Kind kind, const QueryDraft& draft);
  ExprPtr compare_with_only_row(const ast::QualifiedName& op, std::vector<Term> left,
                                const ast::Expr& right);
  ExprPtr add_record_subquery(QueryDraft draft);
  ExprPtr add_subquery(Subquery subquery, std::vector<ExprPtr> operands, const QueryDraft& draft,
                       ColumnType type);

  Scope& scope_;
  StatementState& statement_;
  Coercer& coercer_;
  const Clause& clause_;
  Override<const Clause*> current_clause_;
};

SortKey make_sort_key(ExprPtr value, const ast::SortItem& item);

}  // namespace sw
