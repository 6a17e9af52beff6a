#include "expr/row_conversion.h"

#include "base/stack_depth.h"
#include "expr/cast.h"
#include "expr/domain_rules.h"
#include "expr/fold.h"
#include "types/composite_type.h"

namespace sw {
namespace {

Value convert_row_field(const RecordField& field, ColumnType to, EvalContext& context) {
  if (field.value.is_null() || (field.type == to.type && to.modifier < 0)) return field.value;
  if (!can_cast(*field.type, *to.type, CastContext::kAssignment)) {
    const std::string text = to_text(*field.type, field.value, context.format);
    return parse_text_as(to, text, context.format, *context.arena);
  }
  return evaluate_once(make_cast(make_constant({field.type}, field.value), to, false), context);
}

}  // namespace

Value convert_row(Value row, const Type& from, const Type& to, EvalContext& context) {
  check_stack_depth();
  const std::vector<RecordField> fields = fields_of_value(from, row);
  if (!is_composite(to)) return make_record(fields, *context.arena);

  const CompositeAttributes& attributes = as_composite(to).version().attributes;
  if (fields.size() != attributes.size()) {
    throw wrong_field_count(to, fields.size() < attributes.size());
  }
  const std::span<Value> values = context.arena->allocate_array<Value>(fields.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const ColumnType type = attributes[i].type;
    values[i] = convert_row_field(fields[i], without_domain(type), context);
    if (type.domain != nullptr) check_domain(*type.domain, values[i], context);
  }
  return make_composite(attributes, values, *context.arena);
}

SqlError wrong_field_count(const Type& to, bool has_too_few) {
  return SqlError(SqlState::kCannotCoerce,
                  fmt::format("cannot cast type record to {}", to.display_name()))
      .detail(fmt::format("Input has too {} columns.", has_too_few ? "few" : "many"));
}

}  // namespace sw
