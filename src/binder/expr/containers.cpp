// Making arrays and records, and taking them apart.
#include <algorithm>
#include <array>
#include <limits>

#include "base/sql_error.h"
#include "base/stack_depth.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/query_draft.h"
#include "expr/function_registry.h"
#include "expr/functions/json/arguments.h"
#include "types/array.h"
#include "types/container/array_rules.h"
#include "types/domain_type.h"
#include "types/extensions/extension.h"

namespace sw {
namespace {

bool is_subscript_step(const ast::IndirectionStep& step) {
  return std::holds_alternative<ast::Subscript>(step);
}

ExprPtr make_subscript_bound(std::int32_t bound) {
  return make_constant({int4_type()}, Value::from_int(bound));
}

// For a type of fixed size that is subscripted like an array, counting from zero: the function that
// does it.
std::string_view part_accessor_of(const Type& type) {
  switch (type.oid()) {
    case type_oid::kName:
      return "name_subscript";
    case type_oid::kPoint:
      return "point_coordinate";
    case type_oid::kBox:
      return "box_corner";
    default:
      return {};
  }
}

// Whether a jsonb subscript is sure to be read as the key of an object.
bool is_no_position(const Expr& key) {
  const auto* constant = key.as<ConstantNode>();
  return constant != nullptr && key.type.type == text_type() && !constant->value.get().is_null() &&
         !json_path_index(constant->value.get().as_bytes());
}

}  // namespace

ExprPtr ExprBinder::bind_node(const ast::Array&, const ast::Expr& expr) {
  return bind_array(expr, std::nullopt);
}

// `wanted` is the type of a cast around the constructor, which then applies to each element.
ExprPtr ExprBinder::bind_array(const ast::Expr& expr, std::optional<ColumnType> wanted) {
  check_stack_depth();
  std::vector<Term> elements;
  for (const ast::ExprPtr& element : expr.as<ast::Array>()->elements) {
    const bool is_nested = element->as<ast::Array>() != nullptr;
    elements.push_back(is_nested ? Term{bind_array(*element, wanted), element.get()}
                                 : bind(*element));
  }
  // An array of a domain over arrays has whole arrays for elements.
  const ColumnType element = wanted ? element_type_of(*wanted) : ColumnType();
  const bool stacks_arrays = std::ranges::any_of(elements, [&](const Term& term) {
    if (wanted && is_plain_array(*element.type)) return &term.type() == wanted->type;
    return wanted ? is_plain_array(term.type()) : gains_dimension(term.expr->type);
  });

  ColumnType type;
  if (wanted) {
    type = *wanted;
    const ColumnType each = stacks_arrays ? type : element;
    for (Term& term : elements) term.expr = coercer_.cast_explicitly(term, each, term.offset());
  } else if (elements.empty()) {
    throw SqlError(SqlState::kIndeterminateDatatype, "cannot determine type of empty array")
        .hint("Explicitly cast to the desired type, for example ARRAY[]::integer[].")
        .at(expr.offset);
  } else {
    type = coercer_.unify(elements, "ARRAY");
    const bool has_lost_domain = is_plain_array(*type.type) && type.domain == nullptr;
    if (!stacks_arrays && !has_lost_domain) type = array_type_of(type, expr.offset);
  }

  std::vector<ExprPtr> args;
  for (Term& term : elements) args.push_back(std::move(term.expr));
  return make_expr(ArrayNode{}, type, std::move(args));
}

ExprPtr ExprBinder::bind_node(const ast::Row& row, const ast::Expr& expr) {
  std::vector<Term> fields = bind_list(row.fields);
  // Stars could double the fields at each level of nested queries.
  if (fields.size() > kMaxTargets) {
    throw SqlError(SqlState::kTooManyColumns,
                   fmt::format("ROW expressions can have at most {} entries", kMaxTargets))
        .at(expr.offset);
  }
  return coercer_.make_row(std::move(fields));
}

ExprPtr ExprBinder::bind_node(const ast::Indirection& indirection, const ast::Expr&) {
  return apply_steps(bind(*indirection.operand), indirection.steps).expr;
}

Term ExprBinder::apply_steps(Term base, std::span<const ast::IndirectionStep> steps) {
  while (!steps.empty()) {
    const auto* selection = std::get_if<ast::FieldSelection>(&steps.front());
    if (selection == nullptr) {
      // Adjacent subscripts belong to one access.
      const auto count = std::ranges::find_if_not(steps, is_subscript_step) - steps.begin();
      base.expr = subscript_array(base, steps.first(count));
      steps = steps.subspan(count);
      continue;
    }

    base.expr = select_field(base, *selection);
    check_height(base.expr->height);
    steps = steps.subspan(1);
  }
  return base;
}

ExprPtr ExprBinder::bind_array_index(const ast::Expr& index) {
  const Term term = bind(index);
  if (ExprPtr cast = coercer_.try_cast(term, {int4_type()}, CastContext::kAssignment)) return cast;
  throw SqlError(SqlState::kDatatypeMismatch, "array subscript must have type integer")
      .at(term.offset());
}

// An integer or a text.
ExprPtr ExprBinder::bind_jsonb_key(const ast::IndirectionStep& step, const Term& document) {
  const auto& subscript = std::get<ast::Subscript>(step);
  if (subscript.is_slice) {
    throw SqlError(SqlState::kDatatypeMismatch, "jsonb subscript does not support slices")
        .at(document.offset());
  }
  const Term key = bind(*subscript.upper);
  for (const Type* type : {text_type(), int4_type()}) {
    if (ExprPtr cast = coercer_.try_cast(key, {type}, CastContext::kImplicit)) return cast;
  }
  throw SqlError(SqlState::kDatatypeMismatch,
                 fmt::format("subscript type {} is not supported", key.type().display_name()))
      .hint("jsonb subscript must be coercible to either integer or text.")
      .at(key.offset());
}

ExprPtr ExprBinder::bind_hstore_key(std::span<const ast::IndirectionStep> steps) {
  const auto& subscript = std::get<ast::Subscript>(steps.front());
  if (steps.size() > 1 || subscript.is_slice) {
    throw SqlError(SqlState::kFeatureNotSupported, "hstore allows only one subscript");
  }
  // Any type can be assigned to a text.
  return coercer_.try_cast(bind(*subscript.upper), {text_type()}, CastContext::kAssignment);
}

// The value decides what a subscript means, not its type: '1' is a position in an array, and 2024
// a key of an object.
ExprPtr ExprBinder::subscript_jsonb(Term document, std::span<const ast::IndirectionStep> steps) {
  const std::array types{&document.type(), text_type()};
  const Function& follow = *statement_.context.functions.find("jsonb_extract_path", types);
  for (const ast::IndirectionStep& step : steps) {
    const bool was_pinning = statement_.literals.set_pinning_all(true);
    const ExprPtr key = bind_jsonb_key(step, document);
    statement_.literals.set_pinning_all(was_pinning);
    // Where `->` means the same it is used, so that an index on either serves both.
    document.expr = is_no_position(*key)
                        ? apply_operator({.name = "->"}, document, {key})
                        : make_call(follow, {document.expr, make_cast(key, {text_type()}, true)});
    check_height(document.expr->height);
  }
  return document.expr;
}

ExprPtr ExprBinder::subscript_array(const Term& array,
                                    std::span<const ast::IndirectionStep> steps) {
  if (array.type().oid() == type_oid::kJsonb) return subscript_jsonb(array, steps);
  if (array.type().oid() == type_oid::kHstore) {
    const std::array types{&array.type(), text_type()};
    const CallNode fetch{statement_.context.functions.find("->", types),
                         CallNode::Syntax::kOperator};
    return make_expr(fetch, {text_type()}, {array.expr, bind_hstore_key(steps)});
  }
  const bool is_slice = std::ranges::any_of(steps, [](const ast::IndirectionStep& step) {
    return std::get<ast::Subscript>(step).is_slice;
  });
  const std::string_view accessor =
      steps.size() == 1 && !is_slice ? part_accessor_of(array.type()) : "";
  if (!array.type().is_array() && accessor.empty()) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   fmt::format("cannot subscript type {} because it does not support subscripting",
                               array.type().display_name()))
        .at(array.offset());
  }
  if (steps.size() > kMaxArrayDimensions) {
    throw SqlError(SqlState::kProgramLimitExceeded,
                   fmt::format("number of array dimensions ({}) exceeds the maximum allowed ({})",
                               steps.size(), kMaxArrayDimensions));
  }

  const auto bind_bound = [this](const ast::ExprPtr& bound, std::int32_t if_omitted) {
    return bound == nullptr ? make_subscript_bound(if_omitted) : bind_array_index(*bound);
  };
  using Limits = std::numeric_limits<std::int32_t>;
  std::vector<ExprPtr> args{array.expr};
  for (const ast::IndirectionStep& step : steps) {
    const auto& subscript = std::get<ast::Subscript>(step);
    // Among slices, [n] means [1:n].
    if (is_slice)
      args.push_back(bind_bound(subscript.lower, subscript.is_slice ? Limits::min() : 1));
    args.push_back(bind_bound(subscript.upper, Limits::max()));
  }

  if (!accessor.empty()) {
    const std::array types{&array.type(), int4_type()};
    const Function* function = statement_.context.functions.find(accessor, types);
    if (function == nullptr) throw unsupported("subscripting a name here").at(array.offset());
    return make_call(*function, std::move(args));
  }
  const ColumnType element = element_type_of(array.expr->type);
  const ColumnType type = is_slice ? array_type_of(element, array.offset()) : element;
  return make_expr(SubscriptNode{is_slice}, type, std::move(args));
}

}  // namespace sw
