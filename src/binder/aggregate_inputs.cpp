#include "binder/aggregate_inputs.h"

#include <algorithm>
#include <utility>

#include "types/builtin_types.h"

namespace sw {

std::vector<ExprPtr> inputs_of(const AggregateCall& call) {
  std::vector<ExprPtr> inputs = call.args;
  for (const SortKey& key : call.order_by) inputs.push_back(key.value);
  if (call.filter != nullptr) inputs.push_back(call.filter);
  return inputs;
}

ComputedColumn pack_inputs(AggregateCall& call, ColumnId record_id) {
  const ColumnType type{record_type()};
  std::vector<ExprPtr> fields;
  const auto field_for = [&](const ExprPtr& value) {
    const auto is_same = [&](const ExprPtr& field) { return are_equal(*field, *value); };
    const auto index =
        static_cast<std::uint32_t>(std::ranges::find_if(fields, is_same) - fields.begin());
    if (index == fields.size()) fields.push_back(value);
    return make_expr(FieldNode{index}, value->type, {make_column(type, record_id)});
  };
  for (ExprPtr& arg : call.args) arg = field_for(arg);
  for (SortKey& key : call.order_by) key.value = field_for(key.value);
  if (call.filter == nullptr) return {record_id, make_expr(RowNode{}, type, std::move(fields))};

  // A dropped row has no record, so this field is then NULL.
  const ExprPtr filter = std::exchange(call.filter, field_for(make_bool(true)));
  const ExprPtr record = make_expr(RowNode{}, type, std::move(fields));
  return {record_id, make_expr(CaseNode{}, type, {filter, record, make_constant(type, Value())})};
}

}  // namespace sw
