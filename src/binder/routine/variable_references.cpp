// The part of ExprBinder that reads a routine's variables.
#include <fmt/format.h>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/name_lookup.h"
#include "binder/routine/variables.h"

namespace sw {

bool ExprBinder::names_variable(const ast::ColumnRef& reference, int offset) {
  const Variables* variables = statement_.visible_variables();
  if (variables == nullptr || reference.names.empty() || !variables->has(reference.names)) {
    return false;
  }
  if (!names_column_or_range(scope_, reference, offset)) return true;
  if (variables->lacks_field(reference.names)) return false;
  if (variables->precedence() != Variables::Precedence::kNeither) {
    return variables->precedence() == Variables::Precedence::kVariable;
  }
  throw SqlError(SqlState::kAmbiguousColumn,
                 fmt::format("column reference \"{}{}\" is ambiguous",
                             fmt::join(reference.names, "."), reference.star ? ".*" : ""))
      .detail("It could refer to either a PL/pgSQL variable or a table column.")
      .at(offset);
}

ExprPtr ExprBinder::bind_variable(std::span<const std::string> names, const ast::Expr& expr) {
  Variables::Found found = statement_.visible_variables()->use(names);
  std::vector<NamedField>& shape =
      statement_.parameter_fields[found.value->as<ParameterNode>()->index];
  shape.clear();
  for (Variables::Field& field : found.fields) shape.push_back({std::move(field.name), field.type});

  std::vector<ast::IndirectionStep> steps;
  for (const std::string& name : names.subspan(found.names_used)) {
    steps.emplace_back(ast::FieldSelection{name});
  }
  if (!steps.empty() && statement_.resolutions != nullptr) {
    throw unsupported("a parameter's field without parentheses, in such a body")
        .hint("Write it as (parameter).field.")
        .at(expr.offset);
  }
  return apply_steps({std::move(found.value), &expr}, steps).expr;
}

// A record lends each field by itself, which spares making it and taking it apart again.
std::vector<NamedTerm> ExprBinder::expand_variable(const ast::ColumnRef& reference,
                                                   const ast::Expr& expr) {
  if (statement_.resolutions != nullptr) {
    throw unsupported("a parameter's fields without parentheses, in such a body").at(expr.offset);
  }
  const std::vector<std::string> fields =
      statement_.visible_variables()->lent_fields(reference.names);
  if (fields.empty()) return split_record({bind_variable(reference.names, expr), &expr});
  std::vector<NamedTerm> terms;
  std::vector<std::string> names = reference.names;
  names.emplace_back();
  for (const std::string& field : fields) {
    names.back() = field;
    terms.push_back({field, {bind_variable(names, expr), &expr}});
  }
  return terms;
}

ExprPtr ExprBinder::bind_node(const ast::PartAssignment& assignment, const ast::Expr&) {
  const std::vector<std::string>& names = assignment.variable->as<ast::ColumnRef>()->names;
  const ExprPtr whole = bind_variable(names, *assignment.variable);
  return assign_part(whole, {.name = names.back(), .steps = assignment.steps},
                     bind(*assignment.value));
}

}  // namespace sw
