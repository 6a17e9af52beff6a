// Putting values and rows into variables.
#include "engine/plpgsql/interpreter.h"
#include "expr/domain_rules.h"
#include "types/builtin_types.h"

namespace sw::plpgsql {

Interpreter::Flow Interpreter::run(const Assign& assign) {
  const VariableId variable = assign.target.variable;
  if (assign.target.field.empty() && !code_.is_record(variable) &&
      !program_.variables[variable].is_not_null) {
    store_.values.set(variable, evaluate_as(assign.value, code_.types_[variable]));
  } else {
    this->assign(assign.target, evaluate(assign.value, type_of(assign.target)));
  }
  return Flow::kNext;
}

Value Interpreter::convert(Typed from, ColumnType to) {
  if (from.type == to || (from.type.type == to.type && to == ColumnType{to.type}))
    return from.value;
  if (from.value.is_null() && to.domain == nullptr) return {};
  if (!has_fields(*to.type) || from.value.is_null() || from.type.type == to.type ||
      (!has_fields(*from.type.type) && to.type != record_type())) {
    return code_.conversion(from.type, to)
        ->evaluate({&from.value, 1}, context_)
        .copy_to(store_.scratch);
  }
  const auto [shape, fields] = split(from);
  if (to.type == record_type())
    return RecordShape{to.type, shape->fields}.pack(fields, store_.scratch);
  const ShapePtr wanted = code_.shape_of(*to.type);
  const Value row = wanted->pack(convert_row(fields, *shape, *wanted), store_.scratch);
  if (to.domain != nullptr) check_domain(*to.domain, row, context_);
  return row;
}

std::pair<ShapePtr, Row> Interpreter::split(Typed row) {
  const Type& type = *row.type.type;
  if (!has_fields(type)) {
    throw SqlError(SqlState::kDatatypeMismatch,
                   "cannot assign non-composite value to a record variable");
  }
  // A copy, since the value may be that of the variable which its fields go to.
  const Value value = row.value.copy_to(store_.scratch);
  if (is_composite(type)) {
    ShapePtr shape = code_.shape_of(type);
    const std::span<Value> values = store_.scratch.allocate_array<Value>(shape->fields.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = composite_field(value, shape->fields[i].number, *shape->fields[i].type.type);
    }
    return {std::move(shape), values};
  }
  const std::vector<RecordField> fields = record_fields(value);
  const std::span<Value> values = store_.scratch.allocate_array<Value>(fields.size());
  RecordShape shape{&type};
  for (const RecordField& field : fields) {
    values[shape.fields.size()] = field.value;
    shape.fields.push_back({std::string(field.name), {field.type}});
  }
  return {std::make_shared<const RecordShape>(std::move(shape)), values};
}

Row Interpreter::convert_row(Row values, const RecordShape& from, const RecordShape& to) {
  const std::span<Value> converted = store_.scratch.allocate_array<Value>(to.fields.size());
  for (std::size_t i = 0; i < converted.size(); ++i) {
    const ColumnType type = to.fields[i].type;
    converted[i] = convert(i < values.size() ? Typed{values[i], from.fields[i].type}
                                             : Typed{Value(), without_domain(type)},
                           type);
  }
  return converted;
}

ColumnType Interpreter::type_of(const Target& target) {
  const bool is_record = code_.is_record(target.variable);
  const ColumnType type = code_.types_[target.variable];
  if (target.field.empty()) return is_record ? ColumnType() : type;
  const std::string& name = program_.variables[target.variable].name;
  if (!has_fields(*type.type)) {
    throw SqlError(SqlState::kSyntaxError,
                   fmt::format("\"{}.{}\" is not a known variable", name, target.field));
  }
  const ShapePtr shape =
      is_record ? store_.records[target.variable].require_shape(name) : code_.shape_of(*type.type);
  return shape->fields[shape->require(target.field, name)].type;
}

Interpreter::Typed Interpreter::read(VariableId variable) {
  if (!code_.is_record(variable)) return {store_.values[variable], code_.types_[variable]};
  const RecordVariable& record = store_.records[variable];
  return {record.whole(store_.scratch), {record.shape ? record.shape->type : record_type()}};
}

void Interpreter::assign_variable(VariableId variable, Typed value) {
  const ColumnType type = code_.types_[variable];
  if (value.value.is_null() && program_.variables[variable].is_not_null) {
    throw SqlError(SqlState::kNullValueNotAllowed,
                   fmt::format("null value cannot be assigned to variable \"{}\" declared NOT NULL",
                               program_.variables[variable].name));
  }
  if (!code_.is_record(variable)) {
    return store_.values.set(variable, value.type == type ? value.value : convert(value, type));
  }
  if (!value.value.is_null()) {
    const auto [shape, fields] = split(value);
    return store_.records[variable].assign(shape, fields);
  }
  RecordVariable& record = store_.records[variable];
  record.reshape(is_composite(*value.type.type) ? code_.shape_of(*value.type.type) : nullptr);
  record.is_null = true;
}

void Interpreter::assign(const Target& target, Typed value) {
  if (target.field.empty()) return assign_variable(target.variable, value);
  const ColumnType field_type = type_of(target);
  const Value field = convert(value, field_type);
  if (code_.is_record(target.variable)) {
    RecordVariable& record = store_.records[target.variable];
    record.fields.set(record.shape->find(target.field).value(), field);
    record.is_null = false;
    return;
  }
  const ColumnType type = code_.types_[target.variable];
  const ShapePtr shape = code_.shape_of(*type.type);
  const Value whole = with_composite_field(store_.values[target.variable],
                                           shape->fields[shape->find(target.field).value()].number,
                                           *field_type.type, field, store_.scratch);
  assign_variable(target.variable, {whole, without_domain(type)});
}

void Interpreter::assign_row(std::span<const Target> targets, const ShapePtr& shape,
                             std::optional<Row> values) {
  const Row row = values.value_or(store_.scratch.allocate_array<Value>(shape->fields.size()));
  const Target& first = targets.front();
  const ColumnType type = code_.types_[first.variable];
  if (targets.size() == 1 && first.field.empty() && has_fields(*type.type)) {
    if (code_.is_record(first.variable)) return store_.records[first.variable].assign(shape, row);
    const ShapePtr wanted = code_.shape_of(*type.type);
    const Value whole = wanted->pack(convert_row(row, *shape, *wanted), store_.scratch);
    return assign_variable(first.variable, {whole, without_domain(type)});
  }
  for (std::size_t i = 0; i < targets.size(); ++i) {
    assign(targets[i],
           i < row.size() ? Typed{row[i], shape->fields[i].type} : Typed{Value(), {text_type()}});
  }
}

}  // namespace sw::plpgsql
