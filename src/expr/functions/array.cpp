#include "types/array.h"

#include <functional>
#include <optional>

#include "base/interrupt_pacer.h"
#include "expr/function_family.h"
#include "expr/functions/listed_rows.h"
#include "expr/functions/string_slicing.h"
#include "expr/functions/value_set.h"
#include "types/container/array_rules.h"
#include "types/container/array_text.h"
#include "types/utf8.h"

namespace sw {
namespace {

std::vector<Value> elements_of(const ArrayView& array) {
  std::vector<Value> elements;
  elements.reserve(array.size());
  for (const Value element : array) elements.push_back(element);
  return elements;
}

// The elements of an array that has at most one dimension. NULL counts as empty.
struct FlatArray {
  FlatArray(Value array, SqlState state_if_nested) {
    if (array.is_null()) return;
    const ArrayView view(array);
    if (view.dimensions().size() > 1) {
      throw SqlError(state_if_nested, "argument must be empty or one-dimensional array");
    }
    elements = elements_of(view);
    if (!elements.empty()) lower = view.dimensions()[0].lower;
  }

  Value to_value(Arena& arena) const { return make_array(elements, arena, lower); }

  std::vector<Value> elements;
  std::int32_t lower = 1;
};

const Type& comparable_element_type(const Call& call) {
  const Type& type = *call.type(0).element_type();
  if (type.is_ordered()) return type;
  throw SqlError(
      SqlState::kUndefinedFunction,
      fmt::format("could not identify an equality operator for type {}", type.display_name()));
}

// Says whether an element of the first argument is not distinct from the second argument.
auto matcher_of_sought(const Call& call) {
  return [&call, pacer = InterruptPacer(call.context.interrupt)](Value element) mutable {
    if (element.is_null() || call[1].is_null()) return element.is_null() == call[1].is_null();
    return compare_paced(comparable_element_type(call), element, call[1], pacer) == 0;
  };
}

// The dimension that the second argument names, counting from one.
std::optional<ArrayDimension> named_dimension(const Call& call) {
  const ArrayView array(call[0]);
  if (call.integer(1) < 1 || call.integer(1) > std::ssize(array.dimensions())) return std::nullopt;
  return array.dimensions()[call.integer(1) - 1];
}

template <auto kMeasure>
Value measure_dimension(const Call& call) {
  const std::optional<ArrayDimension> dimension = named_dimension(call);
  return dimension ? Value::from_int(std::invoke(kMeasure, *dimension)) : Value();
}

Value array_ndims(const Call& call) {
  const ArrayView array(call[0]);
  return array.size() == 0 ? Value() : Value::from_int(std::ssize(array.dimensions()));
}

Value array_dims(const Call& call) {
  std::string bounds;
  append_array_bounds(ArrayView(call[0]), bounds);
  return bounds.empty() ? Value() : call.copy(bounds);
}

Value array_append(const Call& call) {
  FlatArray array(call[0], SqlState::kDataException);
  array.elements.push_back(call[1]);
  return array.to_value(call.arena());
}

Value array_prepend(const Call& call) {
  FlatArray array(call[1], SqlState::kDataException);
  array.elements.insert(array.elements.begin(), call[0]);
  return array.to_value(call.arena());
}

// An array with one dimension fewer than the other becomes one more item of it.
Value array_cat(const Call& call) {
  if (call[0].is_null() || call[1].is_null()) return call[0].is_null() ? call[1] : call[0];
  const ArrayView left(call[0]);
  const ArrayView right(call[1]);
  if (left.size() == 0 || right.size() == 0) return left.size() == 0 ? call[1] : call[0];

  const bool is_left_outer = left.dimensions().size() >= right.dimensions().size();
  const auto outer = (is_left_outer ? left : right).dimensions();
  const auto other = (is_left_outer ? right : left).dimensions();
  const bool is_item = other.size() < outer.size();
  if (!std::ranges::equal(outer.subspan(1), other.subspan(is_item ? 0 : 1))) {
    throw SqlError(SqlState::kArraySubscriptError, "cannot concatenate incompatible arrays");
  }
  std::vector<ArrayDimension> dimensions(outer.begin(), outer.end());
  dimensions[0].length += is_item ? 1 : other[0].length;
  std::vector<Value> elements = elements_of(left);
  for (const Value element : right) elements.push_back(element);
  return make_array(elements, dimensions, call.arena());
}

std::vector<Value> matching_positions(const Call& call) {
  const FlatArray array(call[0], SqlState::kFeatureNotSupported);
  auto is_sought = matcher_of_sought(call);
  std::vector<Value> positions;
  for (std::int64_t i = 0; i < std::ssize(array.elements); ++i) {
    if (is_sought(array.elements[i])) positions.push_back(Value::from_int(array.lower + i));
  }
  return positions;
}

Value array_position(const Call& call) {
  const bool has_start = call.args.size() == 3;
  const std::vector<Value> positions = matching_positions(call);
  const bool may_match = !call[0].is_null() && ArrayView(call[0]).size() > 0 &&
                         (!call[1].is_null() || !positions.empty());
  if (has_start && call[2].is_null() && may_match) {
    throw SqlError(SqlState::kNullValueNotAllowed, "initial position must not be null");
  }
  for (const Value position : positions) {
    if (!has_start || position.as_int() >= call.integer(2)) return position;
  }
  return {};
}

Value array_positions(const Call& call) {
  return call[0].is_null() ? Value() : make_array(matching_positions(call), call.arena());
}

Value array_remove(const Call& call) {
  if (call[0].is_null()) return {};
  FlatArray array(call[0], SqlState::kFeatureNotSupported);
  std::erase_if(array.elements, matcher_of_sought(call));
  return array.to_value(call.arena());
}

Value array_replace(const Call& call) {
  if (call[0].is_null()) return {};
  const ArrayView array(call[0]);
  std::vector<Value> elements = elements_of(array);
  std::ranges::replace_if(elements, matcher_of_sought(call), call[2]);
  return make_array(elements, array.dimensions(), call.arena());
}

// Whether all of the elements of one argument, or any of them, are in the other. NULL never is.
template <std::size_t kSearched, bool kAll>
Value array_has_elements(const Call& call) {
  const ArrayView sought(call[1 - kSearched]);
  ValueSet present(comparable_element_type(call), elements_of(ArrayView(call[kSearched])),
                   sought.size(), call.context);
  for (const Value wanted : sought) {
    if (present.contains(wanted) != kAll) return Value::from_bool(!kAll);
  }
  return Value::from_bool(kAll);
}

Value null_spelling(const Call& call) { return call.args.size() == 3 ? call[2] : Value(); }

Value array_to_string(const Call& call) {
  if (call[0].is_null() || call[1].is_null()) return {};
  std::vector<Value> elements = elements_of(ArrayView(call[0]));
  const auto null_count =
      static_cast<std::size_t>(std::ranges::count_if(elements, &Value::is_null));
  if (null_spelling(call).is_null()) {
    std::erase_if(elements, [](Value element) { return element.is_null(); });
  }
  if (elements.empty()) return Value::from_bytes("");
  check_value_size((elements.size() - 1) * call.bytes(1).size() +
                   null_count * null_spelling(call).as_bytes().size());

  InterruptPacer pacer(call.context.interrupt);
  std::string joined;
  Bytes separator;
  for (const Value element : elements) {
    pacer.step(element.as_bytes().size());
    joined += separator;
    separator = call.bytes(1);
    if (element.is_null()) {
      joined += call.bytes(2);
    } else {
      call.type(0).element_type()->append_text(element, call.context.format, joined);
    }
    check_value_size(joined.size());
  }
  return call.copy(joined);
}

// A NULL delimiter splits the text into characters.
std::vector<Value> string_parts(const Call& call, Arena&) {
  std::vector<Value> parts;
  if (call[0].is_null() || call.bytes(0).empty()) return parts;
  if (call[1].is_null()) {
    for (Bytes rest = call.bytes(0); !rest.empty(); rest.remove_prefix(utf8_char_size(rest[0]))) {
      parts.push_back(Value::from_bytes(utf8_prefix(rest, 1)));
    }
  } else {
    parts = split_text(call.bytes(0), call.bytes(1));
  }
  const auto means_null = [&](Value part) { return part.is_identical_to(null_spelling(call)); };
  std::ranges::replace_if(parts, means_null, Value());
  return parts;
}

Value string_to_array(const Call& call) {
  if (call[0].is_null()) return {};
  const Bytes text = call.bytes(0);
  if (std::ssize(text) >= kMaxArrayElements) {
    const std::size_t count =
        call[1].is_null() ? utf8_length(text) : count_occurrences(text, call.bytes(1)) + 1;
    checked_array_size(static_cast<std::int64_t>(count));
  }
  return make_array(string_parts(call, call.arena()), call.arena());
}

std::vector<Value> unnest_array(const Call& call, Arena&) {
  return elements_of(ArrayView(call[0]));
}

std::vector<Value> array_subscripts(const Call& call, Arena&) {
  const ArrayDimension dimension = named_dimension(call).value_or(ArrayDimension());
  std::vector<Value> subscripts;
  for (std::int64_t i = 0; i < dimension.length; ++i)
    subscripts.push_back(Value::from_int(dimension.lower + i));
  if (call.args.size() == 3 && call[2].is_true()) std::ranges::reverse(subscripts);
  return subscripts;
}

void add_array_editing(FunctionRegistry& registry) {
  // {A} and {E} stand for the array and its element.
  const auto add = [&](std::string_view signature, ScalarFunction function) {
    registry
        .add(fmt::format(fmt::runtime(signature), fmt::arg("A", "anycompatiblearray"),
                         fmt::arg("E", "anycompatible")),
             function)
        .non_strict();
  };
  add("array_append({A}, {E}) -> {A}", array_append);
  add("||({A}, {E}) -> {A}", array_append);
  add("array_prepend({E}, {A}) -> {A}", array_prepend);
  add("||({E}, {A}) -> {A}", array_prepend);
  add("array_cat({A}, {A}) -> {A}", array_cat);
  add("||({A}, {A}) -> {A}", array_cat);
  add("array_position({A}, {E}) -> int4", array_position);
  add("array_position({A}, {E}, int4) -> int4", array_position);
  add("array_positions({A}, {E}) -> int4[]", array_positions);
  add("array_remove({A}, {E}) -> {A}", array_remove);
  add("array_replace({A}, {E}, {E}) -> {A}", array_replace);
}

}  // namespace

void add_array_functions(FunctionRegistry& registry) {
  registry.add("array_length(anyarray, int4) -> int4", measure_dimension<&ArrayDimension::length>);
  registry.add("array_lower(anyarray, int4) -> int4", measure_dimension<&ArrayDimension::lower>);
  registry.add("array_upper(anyarray, int4) -> int4", measure_dimension<&ArrayDimension::upper>);
  registry.add("array_ndims(anyarray) -> int4", array_ndims);
  registry.add("array_dims(anyarray) -> text", array_dims);
  registry.add("cardinality(anyarray) -> int4", [](const Call& call) {
    return Value::from_int(static_cast<std::int64_t>(ArrayView(call[0]).size()));
  });
  registry.add("@>(anyarray, anyarray) -> bool", array_has_elements<0, true>)
      .asks(SearchStrategy::kContains);
  registry.add("<@(anyarray, anyarray) -> bool", array_has_elements<1, true>)
      .asks(SearchStrategy::kContainedBy);
  registry.add("&&(anyarray, anyarray) -> bool", array_has_elements<0, false>)
      .asks(SearchStrategy::kOverlaps);
  add_array_editing(registry);
  registry.add("array_to_string(anyarray, text) -> text", array_to_string).stable();
  registry.add("array_to_string(anyarray, text, text) -> text", array_to_string)
      .stable()
      .non_strict();

  for (const std::string_view rest : {"text", "text, text"}) {
    registry.add(fmt::format("string_to_array(text, {}) -> text[]", rest), string_to_array)
        .non_strict();
    registry
        .add_set_returning(fmt::format("string_to_table(text, {}) -> text", rest),
                           listed_rows<string_parts>)
        .non_strict();
  }
  Function& unnest =
      registry.add_set_returning("unnest(anyarray) -> anyelement", listed_rows<unnest_array>);
  unnest.support.row_count = FunctionSupport::RowCount::kElements;
  registry.add_set_returning("generate_subscripts(anyarray, int4) -> int4",
                             listed_rows<array_subscripts>);
  registry.add_set_returning("generate_subscripts(anyarray, int4, bool) -> int4",
                             listed_rows<array_subscripts>);
}

}  // namespace sw
