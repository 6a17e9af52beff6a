#include "expr/fold.h"

#include <algorithm>

#include "base/stack_depth.h"
#include "expr/compiled_expr.h"
#include "expr/user_function.h"
#include "types/builtin_types.h"
#include "types/composite.h"

namespace sw {
namespace {

// PostgreSQL counts the text of every array, range and interval as depending on the session, and so
// allows no index on it.
bool casts_text_by_session(const Type& type) {
  return type.text_depends_on_session() || type.element_type() != nullptr ||
         type.category() == TypeCategory::kTimespan || type.oid() == type_oid::kAclItem;
}

// A time may be written 'now', but it has only one way to be printed.
bool prints_by_session(const ExprPtr& value) {
  const Type& type = *value->type.type;
  return type.oid() != type_oid::kTime && type.oid() != type_oid::kTimetz &&
         casts_text_by_session(type);
}

Volatility own_volatility(const Expr& expr) {
  if (const Function* function = function_of(expr)) {
    const bool is_immutable =
        function->is_stable_by_casts && std::ranges::none_of(expr.args, prints_by_session);
    return is_immutable ? Volatility::kImmutable : function->volatility;
  }
  if (const auto* subquery = expr.as<SubqueryNode>(); subquery && subquery->is_volatile) {
    return Volatility::kVolatile;
  }
  if (const auto* order = expr.as<RowOrderNode>()) {
    return std::ranges::max(order->operators, {}, &Function::volatility)->volatility;
  }
  const auto* cast = expr.as<CastNode>();
  const bool is_stable =
      cast != nullptr && cast->method == CastNode::Method::kText &&
      (casts_text_by_session(*expr.type.type) || prints_by_session(expr.args[0]));
  return is_stable ? Volatility::kStable : Volatility::kImmutable;
}

bool is_constant_node(const ExprPtr& expr) { return expr->as<ConstantNode>() != nullptr; }

// Requires: it is a constant.
Value constant_value(const ExprPtr& expr) { return expr->as<ConstantNode>()->value.get(); }

bool is_null_constant(const ExprPtr& expr) {
  return is_constant_node(expr) && constant_value(expr).is_null();
}

// Requires: it is a cast.
bool checks_domains_within(const Expr& cast) {
  const CastNode::Method method = cast.as<CastNode>()->method;
  return method == CastNode::Method::kFields ||
         (method == CastNode::Method::kElements &&
          (cast.args[1]->type.domain != nullptr || has_fields(*cast.args[1]->type.type)));
}

// Whether the node computes its value from nothing but its arguments.
bool is_foldable_kind(const Expr& expr) {
  const Function* function = function_of(expr);
  if (function != nullptr && function->kind != Function::Kind::kScalar) return false;
  if (expr.user_function != nullptr) return false;
  const auto* cast = expr.as<CastNode>();
  if (cast != nullptr && cast->method == CastNode::Method::kDomain) return false;
  // It too may check domains, which takes a session.
  if (cast != nullptr && checks_domains_within(expr)) return false;
  // A constant has no place for the field types that a record's consumers ask of a RowNode.
  return !expr.as<ColumnNode>() && !expr.as<ParameterNode>() && !expr.as<SubqueryNode>() &&
         !expr.as<PlaceholderNode>() && !expr.as<ConstantNode>() && !expr.as<RowNode>();
}

// That counts as immutable, as in PostgreSQL, but it follows extra_float_digits.
bool prints_floats(const Expr& expr) {
  const auto* cast = expr.as<CastNode>();
  const auto* call = expr.as<CallNode>();
  const bool prints = (cast != nullptr && cast->method == CastNode::Method::kText) ||
                      (call != nullptr && call->function->is_stable_by_casts);
  return prints && std::ranges::any_of(expr.args, [](const ExprPtr& arg) {
           const Type& type = *arg->type.type;
           return type.key_family() == type_oid::kFloat8 ||
                  type.category() == TypeCategory::kGeometric;
         });
}

// It counts as immutable too, but a user's configuration or dictionary can be altered.
bool uses_search_object_of_user(const Expr& expr) {
  return std::ranges::any_of(expr.args, [](const ExprPtr& arg) {
    const Oid type = arg->type.type->oid();
    return (type == type_oid::kRegconfig || type == type_oid::kRegdictionary) &&
           is_constant_node(arg) && constant_value(arg).as_int() >= kFirstUserOid;
  });
}

class ConstantFolder {
 public:
  // Within a CASE, its operand replaces the placeholders, if it is a constant.
  explicit ConstantFolder(const Interrupt* interrupt, ExprPtr operand = nullptr)
      : interrupt_(interrupt), operand_(std::move(operand)) {}

  ExprPtr fold(const ExprPtr& expr) const {
    check_stack_depth();
    if (expr->as<PlaceholderNode>() && operand_ && is_constant_node(operand_)) return operand_;
    if (!is_foldable_kind(*expr) && expr->args.empty()) return expr;
    if (expr->as<CaseNode>()) return fold_case(expr);
    if (expr->as<CoalesceNode>()) return fold_coalesce(expr);
    const auto* logic = expr->as<LogicNode>();
    if (logic != nullptr && logic->op != LogicNode::Op::kNot) return fold_connective(expr, *logic);

    // The second argument of a cast is not an input, but the conversion of an element.
    std::vector<ExprPtr> args = expr->args;
    const std::span<ExprPtr> inputs(args.data(), expr->as<CastNode>() ? 1 : args.size());
    for (ExprPtr& input : inputs) input = fold(input);
    const bool has_constant_inputs = std::ranges::all_of(inputs, is_constant_node);
    const bool has_null_input = std::ranges::any_of(inputs, is_null_constant);
    const ExprPtr folded = with_args(expr, std::move(args));
    if (!is_foldable_kind(*expr)) return folded;

    const auto* call = expr->as<CallNode>();
    if (has_null_input && ((call && call->function->is_strict) || expr->as<CastNode>())) {
      return make_constant(expr->type, Value());
    }
    if (!has_constant_inputs || volatility_of(*folded) != Volatility::kImmutable) return folded;
    // A user's cast may convert the elements of an array.
    if (prints_floats(*folded) || calls_user_function(*folded)) return folded;
    if (uses_search_object_of_user(*folded)) return folded;
    Arena arena;
    EvalContext context{.arena = &arena, .interrupt = interrupt_};
    context.check_interrupt();
    return make_constant(expr->type, evaluate_once(folded, context));
  }

 private:
  static ExprPtr with_args(const ExprPtr& expr, std::vector<ExprPtr> args) {
    return args == expr->args ? expr : make_expr(expr->node, expr->type, std::move(args));
  }

  ExprPtr fold_connective(const ExprPtr& expr, LogicNode logic) const {
    const bool deciding = logic.op == LogicNode::Op::kOr;
    std::vector<ExprPtr> terms;
    bool has_null = false;
    for (const ExprPtr& arg : expr->args) {
      ExprPtr term = fold(arg);
      if (!is_constant_node(term)) {
        terms.push_back(std::move(term));
      } else if (is_null_constant(term)) {
        has_null = true;
      } else if (constant_value(term).is_true() == deciding) {
        return term;
      }
    }
    if (has_null) terms.push_back(make_constant(expr->type, Value()));
    return deciding ? make_or(std::move(terms)) : make_and(std::move(terms));
  }

  ExprPtr fold_coalesce(const ExprPtr& expr) const {
    std::vector<ExprPtr> args;
    for (const ExprPtr& arg : expr->args) {
      const ExprPtr folded = fold(arg);
      if (is_null_constant(folded)) continue;
      args.push_back(folded);
      if (is_constant_node(folded)) break;
    }
    if (args.empty()) return make_constant(expr->type, Value());
    return args.size() == 1 ? args[0] : with_args(expr, std::move(args));
  }

  ExprPtr fold_case(const ExprPtr& expr) const {
    std::vector<ExprPtr> args;
    if (expr->as<CaseNode>()->has_operand) args.push_back(fold(expr->args[0]));
    const ConstantFolder conditions(interrupt_, args.empty() ? operand_ : args[0]);
    const std::size_t first_arm = args.size();

    std::size_t otherwise = expr->args.size() - 1;
    for (std::size_t arm = first_arm; arm < otherwise; arm += 2) {
      const ExprPtr condition = conditions.fold(expr->args[arm]);
      if (!is_constant_node(condition)) {
        args.push_back(condition);
        args.push_back(fold(expr->args[arm + 1]));
      } else if (constant_value(condition).is_true()) {
        otherwise = arm + 1;
      }
    }
    args.push_back(fold(expr->args[otherwise]));
    return args.size() == first_arm + 1 ? args.back() : with_args(expr, std::move(args));
  }

  const Interrupt* interrupt_;
  ExprPtr operand_;
};

}  // namespace

Volatility volatility_of(const Expr& expr) {
  Volatility greatest = Volatility::kImmutable;
  walk(expr, [&](const Expr& node) { greatest = std::max(greatest, own_volatility(node)); });
  return greatest;
}

bool has_effects(const Expr& expr) {
  bool found = false;
  walk(expr, [&](const Expr& node) {
    const auto* subquery = node.as<SubqueryNode>();
    found |= subquery ? subquery->has_effects : own_volatility(node) == Volatility::kVolatile;
  });
  return found;
}

bool is_constant_for_run(const Expr& expr) {
  bool varies = false;
  walk(expr, [&](const Expr& node) {
    varies |= node.as<ColumnNode>() || node.as<SubqueryNode>() ||
              own_volatility(node) == Volatility::kVolatile;
  });
  return !varies;
}

ExprPtr fold_constants(const ExprPtr& expr, const Interrupt* interrupt) {
  return ConstantFolder(interrupt).fold(expr);
}

Value evaluate_once(const ExprPtr& expr, EvalContext& context) {
  return CompiledExpr(expr).evaluate({}, context).copy_to(*context.arena);
}

}  // namespace sw
