#include "expr/functions/rows.h"

#include "expr/function_registry.h"
#include "types/builtin_types.h"
#include "types/composite.h"
#include "types/ordering.h"

namespace sw {
namespace {

Value assign_composite_field(const Call& call) {
  const auto number = static_cast<ColumnNo>(call.integer(1) - 1);
  return with_composite_field(call[0], number, call.type(2), call[2], call.arena());
}

// The order means nothing, but that only identical values are equal in it.
int compare_field_images(const Type&, Value left, Value right) {
  if (left.is_null() || right.is_null()) return three_way(left.is_null(), right.is_null());
  if (left.has_bytes()) return left.as_bytes().compare(right.as_bytes());
  return three_way(static_cast<std::uint64_t>(left.as_int()),
                   static_cast<std::uint64_t>(right.as_int()));
}

template <Comparison kComparison>
void add_image_comparison(FunctionRegistry& registry) {
  const ScalarFunction compare = [](const Call& call) {
    return Value::from_bool(
        holds(kComparison, compare_records(call[0], call[1], compare_field_images)));
  };
  registry.add(fmt::format("*{}(record, record) -> bool", operator_name(kComparison)), compare);
}

}  // namespace

ExprPtr make_field_assignment(ExprPtr composite, ColumnNo number, ExprPtr value) {
  static const Function assignment{
      .name = "assign_field",
      .parameters = {record_type(), int4_type(), find_builtin_type(type_oid::kAny)},
      .result = record_type(),
      .is_strict = false,
      .scalar = assign_composite_field};
  const ColumnType type{composite->type.type};
  return make_expr(CallNode{&assignment}, type,
                   {std::move(composite), make_constant({int4_type()}, Value::from_int(number + 1)),
                    std::move(value)});
}

void add_row_image_operators(FunctionRegistry& registry) {
  add_image_comparison<Comparison::kEqual>(registry);
  add_image_comparison<Comparison::kNotEqual>(registry);
  add_image_comparison<Comparison::kLess>(registry);
  add_image_comparison<Comparison::kLessOrEqual>(registry);
  add_image_comparison<Comparison::kGreater>(registry);
  add_image_comparison<Comparison::kGreaterOrEqual>(registry);
}

}  // namespace sw
