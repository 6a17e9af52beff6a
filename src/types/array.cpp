#include "types/array.h"

#include <algorithm>
#include <vector>

#include "types/container/array_rules.h"
#include "types/conversion.h"

namespace sw {
namespace {

// An element's first varint is one of these, or kBytesElement plus the number of bytes.
constexpr std::uint64_t kNullElement = 0;
constexpr std::uint64_t kIntegerElement = 1;
constexpr std::uint64_t kWordElement = 2;
constexpr std::uint64_t kBytesElement = 3;

// Many values may borrow the same bytes, so that their copies would take far more memory.
void check_total_size(Row values) {
  ArraySizeGuard guard;
  for (const Value value : values) guard.admit(value);
}

}  // namespace

void append_element(Value value, std::string& out) {
  ByteWriter writer(out);
  if (value.is_null()) {
    writer.varint(kNullElement);
  } else if (value.has_bytes()) {
    writer.varint(kBytesElement + value.as_bytes().size());
    writer.bytes(value.as_bytes());
  } else if (value.as_int() >= 0 && value.as_int() < (std::int64_t{1} << 49)) {
    writer.varint(kIntegerElement);
    writer.varint(value.as_int());
  } else {
    writer.varint(kWordElement);
    writer.fixed(value.as_int());
  }
}

Value read_element(ByteReader& in) {
  const std::uint64_t tag = in.varint();
  if (tag == kNullElement) return {};
  if (tag == kIntegerElement) return Value::from_int(static_cast<std::int64_t>(in.varint()));
  if (tag == kWordElement) return Value::from_int(in.fixed<std::int64_t>());
  return Value::from_bytes(in.bytes(tag - kBytesElement));
}

ArrayView::ArrayView(Value array) {
  ByteReader in(array.as_bytes());
  dimension_count_ = in.fixed<std::uint8_t>();
  if (dimension_count_ > kMaxArrayDimensions) throw corrupted("invalid array header");
  size_ = dimension_count_ == 0 ? 0 : 1;
  for (std::size_t i = 0; i < dimension_count_; ++i) {
    dimensions_[i].length = static_cast<std::int32_t>(in.varint());
    dimensions_[i].lower = static_cast<std::int32_t>(in.varint());
    size_ *= dimensions_[i].length;
  }
  elements_ = in.rest();
  if (size_ > elements_.size()) throw corrupted("invalid array header");
}

std::span<Value> ArrayView::to_values(Arena& arena) const {
  const std::span<Value> values = arena.allocate_array<Value>(size_);
  ByteReader in(elements_);
  for (Value& value : values) value = read_element(in);
  return values;
}

void check_array_dimension_count(std::size_t count) {
  if (count <= kMaxArrayDimensions) return;
  throw SqlError(SqlState::kProgramLimitExceeded,
                 fmt::format("number of array dimensions ({}) exceeds the maximum allowed ({})",
                             count, kMaxArrayDimensions));
}

Value make_array(Row elements, Arena& arena, std::int32_t lower) {
  const ArrayDimension dimension{static_cast<std::int32_t>(elements.size()), lower};
  return make_array(elements, {&dimension, 1}, arena);
}

Value make_array(Row elements, std::span<const ArrayDimension> dimensions, Arena& arena) {
  if (elements.empty()) dimensions = {};
  check_array_dimension_count(dimensions.size());
  checked_array_size(std::ssize(elements));
  check_total_size(elements);
  std::string bytes(1, static_cast<char>(dimensions.size()));
  for (const auto [length, lower] : dimensions) {
    if (std::int64_t{lower} + length > INT32_MAX) {
      throw SqlError(SqlState::kProgramLimitExceeded,
                     fmt::format("array lower bound is too large: {}", lower));
    }
    ByteWriter(bytes).varint(length);
    ByteWriter(bytes).varint(static_cast<std::uint32_t>(lower));
  }
  for (const Value element : elements) append_element(element, bytes);
  check_value_size(bytes.size());
  return Value::from_bytes(arena.copy(bytes));
}

Value stack_arrays(Row arrays, Arena& arena) {
  check_total_size(arrays);
  std::vector<ArrayDimension> dimensions{{static_cast<std::int32_t>(arrays.size())}};
  std::vector<Value> elements;
  for (const Value& array : arrays) {
    const ArrayView view(array.is_null() ? make_array({}, arena) : array);
    if (&array == arrays.data()) {
      dimensions.insert(dimensions.end(), view.dimensions().begin(), view.dimensions().end());
      elements.reserve(checked_array_size(std::ssize(arrays) * std::ssize(view)));
    } else if (!std::ranges::equal(std::span(dimensions).subspan(1), view.dimensions())) {
      throw SqlError(
          SqlState::kArraySubscriptError,
          "multidimensional arrays must have array expressions with matching dimensions");
    }
    for (const Value element : view) elements.push_back(element);
  }
  return make_array(elements, dimensions, arena);
}

}  // namespace sw
