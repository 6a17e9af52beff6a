// Calls of functions, subqueries and casts.
#include <algorithm>

#include "expr/domain_rules.h"
#include "expr/row_conversion.h"
#include "expr/steps/step.h"
#include "types/array.h"
#include "types/container/array_rules.h"

namespace sw {
namespace {

template <Comparison kComparison>
ExprStepPtr compile_integer_comparison(StepInputs args) {
  return make_step(
      [left = std::move(args[0]), right = std::move(args[1])](Row input, EvalContext& context) {
        const Value a = left.get(input, context);
        const Value b = right.get(input, context);
        if (a.is_null() || b.is_null()) return Value();
        if (a.as_int() == b.as_int()) return Value::from_bool(holds(kComparison, 0));
        return Value::from_bool(holds(kComparison, a.as_int() < b.as_int() ? -1 : 1));
      });
}

// In the order of Comparison.
constexpr ExprStepPtr (*kIntegerComparisons[])(StepInputs) = {
    nullptr,
    compile_integer_comparison<Comparison::kEqual>,
    compile_integer_comparison<Comparison::kNotEqual>,
    compile_integer_comparison<Comparison::kLess>,
    compile_integer_comparison<Comparison::kLessOrEqual>,
    compile_integer_comparison<Comparison::kGreater>,
    compile_integer_comparison<Comparison::kGreaterOrEqual>,
};

template <std::size_t kCount>
ExprStepPtr compile_short_strict_call(ScalarFunction function, const Expr& expr, StepInputs args) {
  return make_step([function, &expr, args = std::move(args)](Row input, EvalContext& context) {
    Value values[kCount];
    bool has_null = false;
    for (std::size_t i = 0; i < kCount; ++i) {
      values[i] = args[i].get(input, context);
      has_null |= values[i].is_null();
    }
    return has_null ? Value() : function({values, expr, context});
  });
}

// Applies `convert` to the input, unless that is NULL.
template <typename Convert>
ExprStepPtr compile_conversion(StepInput source, Convert convert) {
  return make_step(
      [source = std::move(source), convert = std::move(convert)](Row input, EvalContext& context) {
        const Value value = source.get(input, context);
        return value.is_null() ? value : convert(value, context);
      });
}

Value convert_elements(Value array, const StepInput& conversion, EvalContext& context) {
  const ArrayView view(array);
  const std::span<Value> elements = view.to_values(*context.arena);
  const Value outer = context.placeholder;
  ArraySizeGuard guard;
  for (Value& element : elements) {
    context.check_interrupt();
    context.placeholder = element;
    element = guard.admit(conversion.get({}, context));
  }
  context.placeholder = outer;
  return make_array(elements, view.dimensions(), *context.arena);
}

}  // namespace

ExprStepPtr compile_step(const CallNode& node, const Expr& expr, ColumnPositions position_of) {
  const Function& function = *node.function;
  if (function.kind != Function::Kind::kScalar) {
    throw unsupported(fmt::format("calling {}() in this context", function.name));
  }
  StepInputs args = compile_inputs(expr, position_of);
  if (function.comparison != Comparison::kNone && expr.args[0]->type.type->orders_as_integer()) {
    return kIntegerComparisons[static_cast<int>(function.comparison)](std::move(args));
  }
  if (function.is_strict && args.size() == 1) {
    return compile_short_strict_call<1>(function.scalar, expr, std::move(args));
  }
  if (function.is_strict && args.size() == 2) {
    return compile_short_strict_call<2>(function.scalar, expr, std::move(args));
  }
  return make_step([&function, &expr, args = std::move(args)](Row input, EvalContext& context) {
    const Row values = evaluate_inputs(args, input, context);
    if (function.is_strict && std::ranges::any_of(values, &Value::is_null)) return Value();
    return function.scalar({values, expr, context});
  });
}

ExprStepPtr compile_step(const SubqueryNode& node, const Expr& expr, ColumnPositions position_of) {
  return make_step(
      [node, args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
        if (context.subqueries == nullptr) throw unsupported("a subquery in this context");
        const Row values = evaluate_inputs(args, input, context);
        return context.subqueries->run_subquery(node.index, values, context);
      });
}

ExprStepPtr compile_step(const CastNode& node, const Expr& expr, ColumnPositions position_of) {
  StepInput source(*expr.args[0], position_of);
  const ColumnType to = expr.type;
  if (node.method == CastNode::Method::kDomain) {
    return make_step([source = std::move(source), to](Row input, EvalContext& context) {
      const Value value = source.get(input, context);
      check_domain(*to.domain, value, context);
      return value;
    });
  }
  if (node.method == CastNode::Method::kModifier) {
    return compile_conversion(std::move(source), [node, to](Value value, EvalContext& context) {
      return to.type->apply_modifier(value, to.modifier, node.is_explicit, *context.arena);
    });
  }
  if (node.method == CastNode::Method::kElements) {
    return compile_conversion(std::move(source), [each = StepInput(*expr.args[1], position_of)](
                                                     Value value, EvalContext& context) {
      return convert_elements(value, each, context);
    });
  }
  const Type* from = expr.args[0]->type.type;
  if (node.method == CastNode::Method::kFields) {
    return compile_conversion(std::move(source), [from, to](Value value, EvalContext& context) {
      return convert_row(value, *from, *to.type, context);
    });
  }
  return compile_conversion(std::move(source), [from, to](Value value, EvalContext& context) {
    const std::string text = to_text(*from, value, context.format);
    return to.type->parse_text(text, context.format, *context.arena);
  });
}

}  // namespace sw
