// Assignment to a part of a column: an element, a field, a key, or a path of those.
#include <algorithm>

#include "base/sql_error.h"
#include "base/stack_depth.h"
#include "binder/expr/expr_binder.h"
#include "catalog/row_types.h"
#include "expr/function_registry.h"
#include "expr/functions/rows.h"
#include "types/domain_type.h"
#include "types/extensions/extension.h"

namespace sw {
namespace {

// Each assignment that goes more than a step deep reads the result of the one before it twice.
constexpr std::uint32_t kMaxAssignedNodes = 1'000'000;

// The first part on a path: a field, or what adjacent subscripts select.
struct AssignedPart {
  std::span<const ast::IndirectionStep> steps;
  ColumnType type;
  // Set for a field.
  std::optional<ColumnNo> number;
  // For messages: that of the last field so far, or else of the column.
  std::string name;
};

AssignedPart assigned_field(ColumnType container, std::span<const ast::IndirectionStep> steps,
                            const std::string& name, StatementState& statement) {
  const std::string& field = std::get<ast::FieldSelection>(steps.front()).name;
  if (field.empty()) throw unsupported("row expansion via \"*\" here");
  const std::string refusal =
      fmt::format(R"(cannot assign to field "{}" of column "{}" because)", field, name);
  if (!is_composite(*container.type)) {
    throw SqlError(
        SqlState::kDatatypeMismatch,
        fmt::format("{} its type {} is not a composite type", refusal, display_name(container)));
  }
  const RelationPtr relation = relation_of(statement.context.catalog, *container.type);
  const std::optional<ColumnNo> number = relation->find_column(field);
  if (!number) {
    throw SqlError(SqlState::kUndefinedColumn,
                   fmt::format("{} there is no such column in data type {}", refusal,
                               display_name(container)));
  }
  return {steps.first(1), relation->columns[*number].type, number, field};
}

AssignedPart first_assigned_part(ColumnType container, std::span<const ast::IndirectionStep> steps,
                                 const std::string& name, StatementState& statement) {
  const auto is_field = [](const ast::IndirectionStep& step) {
    return std::holds_alternative<ast::FieldSelection>(step);
  };
  if (is_field(steps.front())) return assigned_field(container, steps, name, statement);
  steps = {steps.begin(), std::ranges::find_if(steps, is_field)};
  if (container.type->oid() == type_oid::kJsonb) return {steps, {container.type}, {}, name};
  if (!container.type->is_array()) return {steps, {}, {}, name};
  for (const ast::IndirectionStep& step : steps) {
    if (std::get<ast::Subscript>(step).is_slice) throw unsupported("assignment to a slice");
  }
  return {steps, element_type_of(container), {}, name};
}

}  // namespace

ExprPtr ExprBinder::assign_part(const ExprPtr& container, const ast::ColumnTarget& target,
                                const Term& value) {
  return replace_part(container, target, [&](const std::string& name, ColumnType type) {
    if (ExprPtr cast = coercer_.try_cast(value, type, CastContext::kAssignment)) return cast;
    const bool is_field = std::holds_alternative<ast::FieldSelection>(target.steps.back());
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("{} \"{}\" {} type {} but expression is of type {}",
                               is_field ? "subfield" : "subscripted assignment to", name,
                               is_field ? "is of" : "requires", display_name(type),
                               display_name(value.expr->type)))
        .hint("You will need to rewrite or cast the expression.");
  });
}

ExprPtr ExprBinder::replace_part(const ExprPtr& container, const ast::ColumnTarget& target,
                                 PartValue value) {
  try {
    ExprPtr result = replace_steps(container, target.steps, target.name, value);
    check_height(result->height);
    if (result->size <= kMaxAssignedNodes) return result;
    throw SqlError(SqlState::kStatementTooComplex, "too many assignments to parts of a column");
  } catch (SqlError& error) {
    error.at(target.offset);
    throw;
  }
}

ExprPtr ExprBinder::replace_steps(const ExprPtr& container,
                                  std::span<const ast::IndirectionStep> steps,
                                  const std::string& name, PartValue value) {
  check_stack_depth();
  const AssignedPart part = first_assigned_part(container->type, steps, name, statement_);
  if (container->type.type->oid() == type_oid::kHstore && part.steps.size() == steps.size()) {
    return make_call(*statement_.context.functions.candidates("hstore_assign").front(),
                     {container, value(name, {text_type()}), bind_hstore_key(steps)});
  }
  if (part.type.type == nullptr) {
    // Reading the part tells whether there is one.
    apply_steps({container}, part.steps);
    throw unsupported(fmt::format("assignment to a part of a {}", display_name(container->type)));
  }
  const bool is_jsonb = container->type.type->oid() == type_oid::kJsonb;
  std::vector<ExprPtr> args{container};
  for (const ast::IndirectionStep& step : part.steps) {
    if (part.number) break;
    args.push_back(is_jsonb ? bind_jsonb_key(step, {container})
                            : bind_array_index(*std::get<ast::Subscript>(step).upper));
  }

  ExprPtr replacement;
  if (const auto rest = steps.subspan(part.steps.size()); rest.empty()) {
    replacement = value(part.name, part.type);
  } else {
    const ExprPtr old = part.number ? make_expr(FieldNode{*part.number}, part.type, args)
                                    : make_expr(SubscriptNode{}, part.type, args);
    replacement = make_cast(replace_steps(old, rest, part.name, value), part.type, false);
  }
  if (part.number) return make_field_assignment(container, *part.number, replacement);

  args.insert(args.begin() + 1, replacement);
  const std::string_view function = is_jsonb ? "jsonb_assign_path" : "array_assign_element";
  // The domain of the elements still holds. That of the whole is for the caller to check.
  const ColumnType type = is_jsonb ? part.type : array_type_of(part.type, -1);
  return make_expr(CallNode{statement_.context.functions.candidates(function).front()},
                   type.type == container->type.type ? type : without_domain(container->type),
                   std::move(args));
}

}  // namespace sw
