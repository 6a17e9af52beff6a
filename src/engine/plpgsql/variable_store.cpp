#include "engine/plpgsql/variable_store.h"

#include <algorithm>

namespace sw::plpgsql {

std::optional<std::size_t> RecordShape::find(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &CompositeAttribute::name);
  if (found == fields.end()) return std::nullopt;
  return found - fields.begin();
}

std::size_t RecordShape::require(std::string_view field, std::string_view variable) const {
  if (const std::optional<std::size_t> position = find(field)) return *position;
  throw SqlError(SqlState::kUndefinedColumn,
                 fmt::format(R"(record "{}" has no field "{}")", variable, field));
}

Value RecordShape::pack(Row values, Arena& arena) const {
  if (is_composite(*type)) return make_composite(fields, values, arena);
  const std::span<RecordField> named = arena.allocate_array<RecordField>(fields.size());
  for (std::size_t i = 0; i < named.size(); ++i) {
    named[i] = {fields[i].name, fields[i].type.type, values[i]};
  }
  return make_record(named, arena);
}

void ValueSlots::reset(std::size_t count) {
  values_.assign(count, Value());
  if (bytes_.size() < count) bytes_.resize(count);
}

void ValueSlots::trim() {
  constexpr std::size_t kMostKeptBytes = 4096;
  for (std::string& bytes : bytes_) {
    if (bytes.capacity() > kMostKeptBytes) std::string().swap(bytes);
  }
}

void RecordVariable::reshape(const ShapePtr& new_shape) {
  if (shape != new_shape) shape = new_shape;
  fields.reset(shape == nullptr ? 0 : shape->fields.size());
  is_null = false;
}

void RecordVariable::assign(const ShapePtr& new_shape, Row values) {
  reshape(new_shape);
  for (std::size_t i = 0; i < values.size(); ++i) fields.set(i, values[i]);
}

const ShapePtr& RecordVariable::require_shape(std::string_view variable) const {
  if (shape != nullptr) return shape;
  throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                 fmt::format("record \"{}\" is not assigned yet", variable))
      .detail("The tuple structure of a not-yet-assigned record is indeterminate.");
}

}  // namespace sw::plpgsql
