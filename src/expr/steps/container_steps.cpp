// Building, searching and subscripting arrays and rows.
#include <algorithm>

#include "expr/fold.h"
#include "expr/steps/step.h"
#include "types/array.h"
#include "types/composite.h"
#include "types/container/array_rules.h"

namespace sw {
namespace {

bool stacks_arrays(const Expr& constructor) {
  if (constructor.args.empty()) return false;
  return constructor.args[0]->type.type == constructor.type.type;
}

// `item_value` gives the value of one of `items`.
template <typename Items, typename ItemValue>
Value quantify(const BinaryOperator& op, bool all, Value scalar, const Items& items,
               ItemValue item_value, EvalContext& context) {
  Value result = Value::from_bool(all);
  for (const auto& item : items) {
    const Value outcome = op.apply(scalar, item_value(item), context);
    if (outcome.is_null()) {
      result = outcome;
    } else if (outcome.is_true() != all) {
      return outcome;
    }
  }
  return result;
}

// A long constant list is searched by halves.
class SortedItems {
 public:
  static constexpr std::size_t kMinCount = 9;

  SortedItems(const Type& type, const ArrayView& array) : type_(&type) {
    for (const Value item : array) {
      has_null_ |= item.is_null();
      if (!item.is_null()) items_.push_back(item);
    }
    std::ranges::sort(items_, Less{type_});
  }

  Value find(Value scalar, bool negated) const {
    if (scalar.is_null()) return {};
    const bool found = std::ranges::binary_search(items_, scalar, Less{type_});
    return !found && has_null_ ? Value() : Value::from_bool(found != negated);
  }

 private:
  struct Less {
    const Type* type;
    bool operator()(Value left, Value right) const { return type->compare(left, right) < 0; }
  };

  const Type* type_;
  std::vector<Value> items_;
  bool has_null_ = false;
};

Value array_element_at(const ArrayView& array, Row subscripts) {
  if (subscripts.size() != array.dimensions().size()) return {};
  std::int64_t position = 0;
  for (std::size_t i = 0; i < subscripts.size(); ++i) {
    const auto [length, lower] = array.dimensions()[i];
    const std::int64_t offset = subscripts[i].as_int() - lower;
    if (offset < 0 || offset >= length) return {};
    position = position * length + offset;
  }
  ArrayView::Iterator element = array.begin();
  for (; position > 0; --position) ++element;
  return *element;
}

Value array_slice(const ArrayView& array, Row bounds, Arena& arena) {
  const std::span<const ArrayDimension> whole = array.dimensions();
  if (bounds.size() > 2 * whole.size()) return make_array({}, arena);
  std::vector<ArrayDimension> kept(whole.begin(), whole.end());
  for (std::size_t i = 0; i < bounds.size() / 2; ++i) {
    const std::int64_t lower = std::max<std::int64_t>(bounds[2 * i].as_int(), whole[i].lower);
    const std::int64_t upper = std::min<std::int64_t>(bounds[2 * i + 1].as_int(), whole[i].upper());
    if (lower > upper) return make_array({}, arena);
    kept[i] = {static_cast<std::int32_t>(upper - lower + 1), static_cast<std::int32_t>(lower)};
  }
  const auto is_kept = [&](std::int64_t position) {
    for (std::size_t i = whole.size(); i-- > 0; position /= whole[i].length) {
      const std::int64_t subscript = whole[i].lower + position % whole[i].length;
      if (subscript < kept[i].lower || subscript > kept[i].upper()) return false;
    }
    return true;
  };
  std::vector<Value> elements;
  std::int64_t position = 0;
  for (const Value element : array) {
    if (is_kept(position++)) elements.push_back(element);
  }
  for (ArrayDimension& dimension : kept) dimension.lower = 1;
  return make_array(elements, kept, arena);
}

}  // namespace

ExprStepPtr compile_step(const QuantifiedNode& node, const Expr& expr,
                         ColumnPositions position_of) {
  const Expr& list = *expr.args[1];
  const Type* element = list.type.type->element_type();
  const BinaryOperator op(*node.op, expr.args[0]->type.type, element);
  StepInput scalar(*expr.args[0], position_of);

  const auto* constant = list.as<ConstantNode>();
  // The order of composites changes when an attribute is dropped.
  if (constant != nullptr && !constant->value.get().is_null() && !is_composite(*element) &&
      node.op->comparison == (node.all ? Comparison::kNotEqual : Comparison::kEqual)) {
    const ArrayView array(constant->value.get());
    if (array.size() >= SortedItems::kMinCount) {
      return make_step([node, scalar = std::move(scalar), items = SortedItems(*element, array)](
                           Row input, EvalContext& context) {
        return items.find(scalar.get(input, context), node.all);
      });
    }
  }
  // The search stops at the first item that decides, which would spare later ones their effects.
  if (list.as<ArrayNode>() != nullptr && !stacks_arrays(list) && !has_effects(list)) {
    return make_step([node, op, scalar = std::move(scalar),
                      items = compile_inputs(list, position_of)](Row input, EvalContext& context) {
      const auto evaluate = [&](const StepInput& item) { return item.get(input, context); };
      return quantify(op, node.all, scalar.get(input, context), items, evaluate, context);
    });
  }
  return make_step([node, op, scalar = std::move(scalar), items = StepInput(list, position_of)](
                       Row input, EvalContext& context) {
    const Value value = scalar.get(input, context);
    const Value array = items.get(input, context);
    if (array.is_null()) return Value();
    return quantify(op, node.all, value, ArrayView(array), std::identity(), context);
  });
}

ExprStepPtr compile_step(const ArrayNode&, const Expr& expr, ColumnPositions position_of) {
  return make_step([type = expr.type.type, stacks = stacks_arrays(expr),
                    args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
    const Row values = evaluate_inputs(args, input, context);
    const Value array =
        stacks ? stack_arrays(values, *context.arena) : make_array(values, *context.arena);
    if (is_plain_array(*type)) return array;
    check_vector(*type, array);
    return make_array(ArrayView(array).to_values(*context.arena), *context.arena, 0);
  });
}

ExprStepPtr compile_step(const SubscriptNode& node, const Expr& expr, ColumnPositions position_of) {
  return make_step(
      [node, args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
        const Row values = evaluate_inputs(args, input, context);
        if (std::ranges::any_of(values, &Value::is_null)) return Value();
        const ArrayView array(values[0]);
        if (node.is_slice) return array_slice(array, values.subspan(1), *context.arena);
        return array_element_at(array, values.subspan(1));
      });
}

ExprStepPtr compile_step(const RowNode& node, const Expr& expr, ColumnPositions position_of) {
  if (is_composite(*expr.type.type)) {
    CompositeAttributes attributes;
    for (const ExprPtr& arg : expr.args) {
      attributes.push_back({.type = arg->type, .number = static_cast<ColumnNo>(attributes.size())});
    }
    return make_step(
        [attributes, args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
          return make_composite(attributes, evaluate_inputs(args, input, context), *context.arena);
        });
  }
  std::vector<std::string> names = node.names;
  while (names.size() < expr.args.size()) names.push_back(fmt::format("f{}", names.size() + 1));
  return make_step([&expr, names, args = compile_inputs(expr, position_of)](Row input,
                                                                            EvalContext& context) {
    const std::span<RecordField> fields = context.arena->allocate_array<RecordField>(args.size());
    for (std::size_t i = 0; i < args.size(); ++i) {
      fields[i] = {names[i], expr.args[i]->type.type, args[i].get(input, context)};
    }
    return make_record(fields, *context.arena);
  });
}

ExprStepPtr compile_step(const FieldNode& node, const Expr& expr, ColumnPositions position_of) {
  return make_step(
      [node, &expr, arg = StepInput(*expr.args[0], position_of)](Row input, EvalContext& context) {
        const Value row = arg.get(input, context);
        if (row.is_null()) return row;
        if (!is_composite(*expr.args[0]->type.type)) return record_fields(row).at(node.index).value;
        return composite_field(row, static_cast<ColumnNo>(node.index), *expr.type.type);
      });
}

ExprStepPtr compile_step(const RowOrderNode& node, const Expr& expr, ColumnPositions position_of) {
  std::vector<BinaryOperator> operators;
  for (std::size_t i = 0; i < node.operators.size(); ++i) {
    const std::size_t left = i - i % 2;
    operators.emplace_back(*node.operators[i], expr.args[left]->type.type,
                           expr.args[left + 1]->type.type);
  }
  return make_step(
      [operators, args = compile_inputs(expr, position_of)](Row input, EvalContext& context) {
        for (std::size_t i = 0;; i += 2) {
          const Value left = args[i].get(input, context);
          const Value right = args[i + 1].get(input, context);
          if (i + 2 == args.size() || !operators[i].apply(left, right, context).is_true()) {
            return operators[i + 1].apply(left, right, context);
          }
        }
      });
}

}  // namespace sw
