// Three-valued logic, and the forms that choose among their arguments.
#include <algorithm>

#include "expr/steps/step.h"
#include "types/composite.h"

namespace sw {
namespace {

BinaryOperator operator_on_args(const Function& function, const Expr& expr) {
  return {function, expr.args[0]->type.type, expr.args[1]->type.type};
}

// A row IS NULL if all of its fields are, and IS NOT NULL if none is.
ExprStepPtr compile_row_null_test(NullTestNode node, const Type& type, StepInput arg) {
  return make_step([node, &type, arg = std::move(arg)](Row input, EvalContext& context) {
    const Value record = arg.get(input, context);
    if (record.is_null()) return Value::from_bool(!node.negated);
    const auto passes = [&](const RecordField& field) {
      return field.value.is_null() != node.negated;
    };
    return Value::from_bool(std::ranges::all_of(fields_of_value(type, record), passes));
  });
}

}  // namespace

ExprStepPtr compile_step(const LogicNode& node, const Expr& expr, ColumnPositions position_of) {
  if (node.op == LogicNode::Op::kNot) {
    return make_step(
        [arg = StepInput(*expr.args[0], position_of)](Row input, EvalContext& context) {
          const Value value = arg.get(input, context);
          return value.is_null() ? value : Value::from_bool(!value.is_true());
        });
  }
  const bool deciding = node.op == LogicNode::Op::kOr;
  return make_step(
      [deciding, args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
        Value result = Value::from_bool(!deciding);
        for (const StepInput& arg : args) {
          const Value value = arg.get(input, context);
          if (value.is_null()) {
            result = value;
          } else if (value.is_true() == deciding) {
            return value;
          }
        }
        return result;
      });
}

ExprStepPtr compile_step(const NullTestNode& node, const Expr& expr, ColumnPositions position_of) {
  StepInput arg(*expr.args[0], position_of);
  const Type& type = *expr.args[0]->type.type;
  if (has_fields(type)) return compile_row_null_test(node, type, std::move(arg));
  return make_step([node, arg = std::move(arg)](Row input, EvalContext& context) {
    return Value::from_bool(arg.get(input, context).is_null() != node.negated);
  });
}

ExprStepPtr compile_step(const BooleanTestNode& node, const Expr& expr,
                         ColumnPositions position_of) {
  return make_step([node, arg = StepInput(*expr.args[0], position_of)](Row input,
                                                                       EvalContext& context) {
    using enum BooleanTestNode::Test;
    const Value value = arg.get(input, context);
    const auto known = value.is_true() ? kTrue : kFalse;
    return Value::from_bool((node.test == (value.is_null() ? kUnknown : known)) != node.negated);
  });
}

ExprStepPtr compile_step(const DistinctNode& node, const Expr& expr, ColumnPositions position_of) {
  return make_step([node, equals = operator_on_args(*node.equals, expr),
                    args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
    const Value left = args[0].get(input, context);
    const Value right = args[1].get(input, context);
    const bool same =
        (left.is_null() && right.is_null()) || equals.apply(left, right, context).is_true();
    return Value::from_bool(same == node.negated);
  });
}

ExprStepPtr compile_step(const CaseNode& node, const Expr& expr, ColumnPositions position_of) {
  return make_step(
      [node, args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
        const Value outer = context.placeholder;
        std::size_t arm = 0;
        if (node.has_operand) context.placeholder = args[arm++].get(input, context);
        const std::size_t otherwise = args.size() - 1;
        while (arm < otherwise && !args[arm].get(input, context).is_true()) arm += 2;
        context.placeholder = outer;
        return args[std::min(arm + 1, otherwise)].get(input, context);
      });
}

ExprStepPtr compile_step(const PlaceholderNode&, const Expr&, ColumnPositions) {
  return make_step([](Row, EvalContext& context) { return context.placeholder; });
}

ExprStepPtr compile_step(const CoalesceNode&, const Expr& expr, ColumnPositions position_of) {
  return make_step([args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
    for (const StepInput& arg : args) {
      const Value value = arg.get(input, context);
      if (!value.is_null()) return value;
    }
    return Value();
  });
}

ExprStepPtr compile_step(const NullIfNode& node, const Expr& expr, ColumnPositions position_of) {
  return make_step([equals = operator_on_args(*node.equals, expr),
                    args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
    const Value left = args[0].get(input, context);
    return equals.apply(left, args[1].get(input, context), context).is_true() ? Value() : left;
  });
}

ExprStepPtr compile_step(const MinMaxNode& node, const Expr& expr, ColumnPositions position_of) {
  const Comparison beats = node.greatest ? Comparison::kGreater : Comparison::kLess;
  return make_step([beats, type = expr.type.type, args = compile_inputs(expr, position_of)](
                       Row input, EvalContext& context) {
    Value best;
    for (const StepInput& arg : args) {
      const Value value = arg.get(input, context);
      if (value.is_null()) continue;
      if (best.is_null() || holds(beats, type->compare(value, best))) best = value;
    }
    return best;
  });
}

}  // namespace sw
