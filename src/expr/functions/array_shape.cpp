// Functions that decide an array's bounds: filling, trimming, and assigning to an element.
#include <algorithm>
#include <string>
#include <vector>

#include "expr/function_family.h"
#include "expr/functions/string_slicing.h"
#include "types/array.h"
#include "types/container/array_rules.h"
#include "types/conversion.h"

namespace sw {
namespace {

SqlError array_subscript_error(std::string message) {
  return {SqlState::kArraySubscriptError, std::move(message)};
}

Row dimension_values(const Call& call, std::size_t index) {
  const ArrayView array(call[index]);
  if (array.dimensions().size() > 1) {
    throw array_subscript_error("wrong number of array subscripts");
  }
  const Row values = array.to_values(call.arena());
  if (std::ranges::any_of(values, &Value::is_null)) {
    throw SqlError(SqlState::kNullValueNotAllowed, "dimension values cannot be null");
  }
  return values;
}

// The value, the lengths and perhaps the lower bounds.
Value array_fill(const Call& call) {
  if (std::ranges::any_of(call.args.subspan(1), &Value::is_null)) {
    throw SqlError(SqlState::kNullValueNotAllowed,
                   "dimension array or low bound array cannot be null");
  }
  const Row lengths = dimension_values(call, 1);
  check_array_dimension_count(lengths.size());
  const bool has_bounds = call.args.size() == 3;
  const Row lower_bounds = has_bounds ? dimension_values(call, 2) : Row();
  if (has_bounds && lower_bounds.size() != lengths.size()) {
    throw array_subscript_error("wrong number of array subscripts");
  }
  std::vector<ArrayDimension> dimensions;
  std::int64_t product = lengths.empty() ? 0 : 1;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const std::int64_t length = lengths[i].as_int();
    // A later length of zero may still bring a large product back within the limit.
    product = length < 0 ? length : product * length;
    if (product < 0 || product > INT32_MAX) checked_array_size(product);
    dimensions.push_back({static_cast<std::int32_t>(length),
                          static_cast<std::int32_t>(has_bounds ? lower_bounds[i].as_int() : 1)});
  }
  const std::size_t size = checked_array_size(product);
  if (!call[0].is_null()) {
    // As PostgreSQL counts: a header for the array, and for each element of no fixed length.
    const std::int16_t fixed_length = call.type(0).length();
    check_value_size(24 + size * (fixed_length > 0 ? fixed_length : call.bytes(0).size() + 4));
  }
  if (size == 0) return make_array({}, call.arena());
  // The stored form ends with its elements, so the first is followed by copies of its bytes.
  std::string element;
  append_element(call[0], element);
  const Bytes start = make_array(call.args.first(1), dimensions, call.arena()).as_bytes();
  return repeat_between(start, element, size - 1, "", call.arena());
}

Value trim_array(const Call& call) {
  const ArrayView array(call[0]);
  std::vector<ArrayDimension> dimensions(array.dimensions().begin(), array.dimensions().end());
  const std::int32_t length = dimensions.empty() ? 0 : dimensions[0].length;
  if (call.integer(1) < 0 || call.integer(1) > length) {
    throw array_subscript_error(
        fmt::format("number of elements to trim must be between 0 and {}", length));
  }
  if (length == 0) return call[0];
  for (ArrayDimension& dimension : dimensions) dimension.lower = 1;
  dimensions[0].length -= static_cast<std::int32_t>(call.integer(1));
  const std::size_t size = array.size() / length * dimensions[0].length;
  return make_array(array.to_values(call.arena()).first(size), dimensions, call.arena());
}

// Grows an array of one dimension with NULLs until it has a place for `index`.
void extend_to_index(std::int64_t index, ArrayDimension& dimension, std::vector<Value>& elements) {
  const std::int64_t lower = std::min<std::int64_t>(index, dimension.lower);
  const std::int64_t upper = std::max<std::int64_t>(index, dimension.upper());
  const std::size_t size = checked_array_size(upper - lower + 1);
  elements.insert(elements.begin(), dimension.lower - lower, Value());
  elements.resize(size);
  dimension = {static_cast<std::int32_t>(size), static_cast<std::int32_t>(lower)};
}

// What `SET a[i] = x` calls, with the array, the new element and the subscripts.
Value array_assign_element(const Call& call) {
  const Row subscripts = call.args.subspan(2);
  if (std::ranges::any_of(subscripts, &Value::is_null)) {
    throw SqlError(SqlState::kNullValueNotAllowed,
                   "array subscript in assignment must not be null");
  }
  std::vector<ArrayDimension> dimensions;
  if (call[0].is_null() || ArrayView(call[0]).size() == 0) {
    for (const Value index : subscripts) {
      dimensions.push_back({1, static_cast<std::int32_t>(index.as_int())});
    }
    return make_array(call.args.subspan(1, 1), dimensions, call.arena());
  }

  const ArrayView array(call[0]);
  dimensions.assign(array.dimensions().begin(), array.dimensions().end());
  if (dimensions.size() != subscripts.size()) {
    throw array_subscript_error("wrong number of array subscripts");
  }
  const Row old_elements = array.to_values(call.arena());
  std::vector<Value> elements(old_elements.begin(), old_elements.end());
  if (dimensions.size() == 1) extend_to_index(subscripts[0].as_int(), dimensions[0], elements);
  std::int64_t position = 0;
  for (std::size_t i = 0; i < dimensions.size(); ++i) {
    const std::int64_t offset = subscripts[i].as_int() - dimensions[i].lower;
    if (offset < 0 || offset >= dimensions[i].length) {
      throw array_subscript_error("array subscript out of range");
    }
    position = position * dimensions[i].length + offset;
  }
  elements[position] = call[1];
  return make_array(elements, dimensions, call.arena());
}

}  // namespace

void add_array_shape_functions(FunctionRegistry& registry) {
  registry.add("array_fill(anyelement, int4[]) -> anyarray", array_fill).non_strict();
  registry.add("array_fill(anyelement, int4[], int4[]) -> anyarray", array_fill).non_strict();
  registry.add("trim_array(anyarray, int4) -> anyarray", trim_array);
  registry.add("array_assign_element(anyarray, anyelement, int4) -> anyarray", array_assign_element)
      .non_strict()
      .variadic();
}

}  // namespace sw
