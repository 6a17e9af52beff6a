// Prints the syntax tree of a query, laid out as PostgreSQL's pg_get_viewdef() does.
//
// It knows the shape of SQL, and nothing of names. A subclass spells those: one to store a view's
// query, and one to show it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "expr/spelling.h"
#include "parser/ast/statement.h"

namespace sw {

class QueryPrinter {
 public:
  // Pretty form leaves out the parentheses that precedence makes needless.
  explicit QueryPrinter(bool pretty) : pretty_(pretty) {}
  virtual ~QueryPrinter() = default;

  // `names`, if given, replace those of the outputs. A VALUES list cannot take them.
  std::string query(const ast::Select& select, std::span<const std::string> names = {});

 protected:
  // A value in a select list, a row or VALUES.
  struct ListItem {
    std::string text;
    // What a select list calls it without AS, if the subclass knows.
    std::string own_name;
    // What it is to be called.
    std::string name;
  };

  // Any expression. What the subclass does not spell itself, it passes to form_of().
  virtual Spelling spell(const ast::Expr& expr) = 0;
  // Several, for a star.
  virtual std::vector<ListItem> list_items(const ast::Expr& expr) = 0;
  virtual std::string type_name(const ast::TypeName& name) = 0;
  virtual std::string field_name(const ast::FieldSelection& field) = 0;
  // Of a function, or of an operator as it stands between its operands.
  virtual std::string routine_name(const ast::QualifiedName& name, bool is_operator);
  // With its alias.
  virtual std::string table(const ast::TableRef& reference) = 0;
  // The name of a FROM item, and then the list of its columns if it needs one.
  virtual std::string range_name(const ast::Alias& alias) = 0;
  virtual std::string range_columns(const ast::Alias& alias) = 0;
  // Nullopt if it has none.
  virtual std::optional<Spelling> join_condition(const ast::Join& join) = 0;
  virtual std::string locked_name(const ast::QualifiedName& name) = 0;

  Spelling form_of(const ast::Expr& expr);
  std::string text(const ast::Expr& expr, Precedence needed = Precedence::kQuantified);
  // `operand` and then the steps.
  std::string steps_after(const ast::Expr& operand, std::span<const ast::IndirectionStep> steps);
  bool is_pretty() const { return pretty_; }
  // Whether a WITH query of this name has been printed, and so may hide a table.
  bool names_with_query(const std::string& name) const;

 private:
  // query_printer.cpp
  std::string line(int extra_indent, std::string_view start) const;
  // The names of its outputs mean nothing if it stands in an expression.
  std::string nested(const ast::Select& select, bool is_in_expression = false);
  std::string with_clause(const ast::With& with);
  std::string body(const ast::SelectCore& core, std::span<const std::string> names);
  std::string body(const ast::Values& values, std::span<const std::string> names);
  std::string body(const ast::SetOperation& operation, std::span<const std::string> names);
  std::string select_list(std::span<const ast::Target> targets, std::span<const std::string> names);
  std::string from_item(const ast::FromItem& item);
  std::string item(const ast::TableRef& reference) { return table(reference); }
  std::string item(const ast::SubqueryRef& reference);
  std::string item(const ast::FunctionRef& reference);
  std::string item(const ast::Join& join);
  std::string grouping_items(const ast::ExprList& items);
  std::string trailing_clauses(const ast::Select& select);

  // expression_printer.cpp
  std::string texts(const ast::ExprList& exprs);
  std::string list(const ast::ExprList& exprs);
  std::string sort_items(std::span<const ast::SortItem> items);
  std::string window(const ast::Window& window);
  std::string frame_bound(const ast::FrameBound& bound);
  std::string call_suffixes(const ast::FunctionCall& call);
  Spelling test_form(const ast::Expr& operand, bool negated, std::string_view what);
  static Spelling form(const ast::Literal& literal);
  static Spelling form(const ast::Parameter& parameter);
  static Spelling form(const ast::ColumnRef& reference);
  static Spelling form(const ast::SessionValue& value);
  static Spelling form(const ast::Default& word);
  static Spelling form(const ast::MergeAction& call);
  Spelling form(const ast::Operator& op);
  Spelling form(const ast::Logical& logical);
  Spelling form(const ast::IsTest& test);
  Spelling form(const ast::IsDistinct& test);
  Spelling form(const ast::Between& between);
  Spelling form(const ast::InList& list);
  Spelling form(const ast::ArrayComparison& comparison);
  Spelling form(const ast::Subquery& subquery);
  Spelling form(const ast::FunctionCall& call);
  Spelling form(const ast::NamedArgument& argument);
  Spelling form(const ast::Conditional& conditional);
  Spelling form(const ast::Cast& cast);
  Spelling form(const ast::Collate& collate);
  Spelling form(const ast::Case& choice);
  Spelling form(const ast::Array& array);
  Spelling form(const ast::Row& row);
  Spelling form(const ast::Indirection& indirection);
  Spelling form(const ast::GroupingSets& sets);
  Spelling form(const ast::Grouping& grouping);
  Spelling form(const ast::JsonConstructor& call);
  Spelling form(const ast::IsJson& test);
  static Spelling form(const ast::PartAssignment& assignment);

  static constexpr int kIndentStep = 8;

  const bool pretty_;
  bool is_in_expression_ = false;
  int indent_ = 0;
  std::vector<std::string> with_queries_;
};

// Quoted, in parentheses.
std::string name_list_text(std::span<const std::string> names);

}  // namespace sw
