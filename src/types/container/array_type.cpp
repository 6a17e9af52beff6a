#include <utility>
#include <vector>

#include "types/array.h"
#include "types/container/array_rules.h"
#include "types/container/array_text.h"
#include "types/container/binary_member.h"
#include "types/key_parts.h"
#include "types/ordering.h"
#include "types/type_family.h"

namespace sw {
namespace {

class ArrayType : public Type {
 public:
  ArrayType(Oid oid, std::string name, const Type& element)
      : Type({.oid = oid,
              .name = std::move(name),
              .category = TypeCategory::kArray,
              .text_depends_on_session = element.text_depends_on_session(),
              .element = &element}) {}

  std::string display_name(std::int32_t modifier) const override {
    return element().display_name(modifier) + "[]";
  }
  std::int32_t parse_modifier(std::span<const std::int32_t> arguments) const override {
    return element().parse_modifier(arguments);
  }
  Value apply_modifier(Value value, std::int32_t modifier, bool is_explicit,
                       Arena& arena) const override {
    const ArrayView array(value);
    const std::span<Value> items = array.to_values(arena);
    ArraySizeGuard guard;
    for (Value& item : items) {
      if (item.is_null()) continue;
      item = guard.admit(element().apply_modifier(item, modifier, is_explicit, arena));
    }
    return make_array(items, array.dimensions(), arena);
  }

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    return parse_array_text({&element()}, text, context, arena);
  }
  Value parse_modified_text(std::string_view text, std::int32_t modifier,
                            const FormatContext& context, Arena& arena) const override {
    return parse_array_text({&element(), modifier}, text, context, arena);
  }
  void append_text(Value value, const FormatContext& context, std::string& out) const override {
    append_array_text(element(), ArrayView(value), context, out);
  }

  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    BinaryInput in(bytes);
    const auto dimension_count = in.read<std::int32_t>();
    const auto has_nulls = in.read<std::uint32_t>();
    if (dimension_count < 0 || has_nulls > 1) throw invalid_binary();
    check_array_dimension_count(dimension_count);
    if (const Oid given = in.read<Oid>(); given != element().oid()) {
      throw SqlError(SqlState::kDatatypeMismatch,
                     fmt::format("binary data has array element type {} instead of expected {}",
                                 given, element().oid()));
    }
    std::vector<ArrayDimension> dimensions(dimension_count);
    std::size_t size = dimensions.empty() ? 0 : 1;
    for (ArrayDimension& dimension : dimensions) {
      dimension.length = in.read<std::int32_t>();
      dimension.lower = in.read<std::int32_t>();
      size *= dimension.length;
      if (dimension.length < 0 || size > in.remaining()) throw invalid_binary();
    }
    std::vector<Value> items;
    ArraySizeGuard guard;
    while (items.size() < size) {
      items.push_back(guard.admit(read_binary_member(element(), in, context, arena)));
    }
    in.finish();
    return make_array(items, dimensions, arena);
  }

  void append_binary(Value value, const FormatContext& context, std::string& out) const override {
    const ArrayView array(value);
    bool has_nulls = false;
    for (const Value item : array) has_nulls |= item.is_null();
    append_big_endian(static_cast<std::int32_t>(array.dimensions().size()), out);
    append_big_endian<std::int32_t>(has_nulls ? 1 : 0, out);
    append_big_endian(element().oid(), out);
    for (const auto [length, lower] : array.dimensions()) {
      append_big_endian(length, out);
      append_big_endian(lower, out);
    }
    for (const Value item : array) append_binary_member(element(), item, context, out);
  }

  bool is_ordered() const override { return element().is_ordered(); }

  // By the elements, and by shape only if those are all equal.
  int compare(Value left, Value right) const override {
    const ArrayView a(left);
    const ArrayView b(right);
    for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end(); ++i, ++j) {
      if (const int order = compare_members(element(), *i, *j)) return order;
    }
    if (a.size() != b.size()) return three_way(a.size(), b.size());
    std::string a_shape;
    std::string b_shape;
    append_shape_key(a, a_shape);
    append_shape_key(b, b_shape);
    return three_way(a_shape.compare(b_shape), 0);
  }

  void append_key(Value value, std::string& out) const override {
    const ArrayView array(value);
    for (const Value item : array) append_member_key(element(), item, out);
    out.push_back(kEndOfMembers);
    append_shape_key(array, out);
  }

  Value read_key(Bytes& key, Arena& arena) const override {
    std::vector<Value> items;
    while (!take_char(key, kEndOfMembers)) items.push_back(read_member_key(element(), key, arena));
    std::vector<ArrayDimension> dimensions(take_key_byte(key));
    for (const auto field : {&ArrayDimension::length, &ArrayDimension::lower}) {
      for (ArrayDimension& dimension : dimensions) {
        dimension.*field = static_cast<std::int32_t>(read_integer_key(key));
      }
    }
    return make_array(items, dimensions, arena);
  }
  bool key_is_lossless() const override { return element().key_is_lossless(); }

 protected:
  const Type& element() const { return *element_type(); }

 private:
  static void append_shape_key(const ArrayView& array, std::string& out) {
    out.push_back(static_cast<char>(array.dimensions().size()));
    for (const auto field : {&ArrayDimension::length, &ArrayDimension::lower}) {
      for (const ArrayDimension& dimension : array.dimensions()) {
        append_integer_key(dimension.*field, out);
      }
    }
  }
};

// int2vector and oidvector: arrays that count from zero, and are spelled with spaces.
class VectorType final : public ArrayType {
 public:
  using ArrayType::ArrayType;

  std::string display_name(std::int32_t) const override { return std::string(name()); }

  Value parse_text(std::string_view text, const FormatContext& context,
                   Arena& arena) const override {
    std::vector<Value> items;
    for (skip_spaces(text); !text.empty(); skip_spaces(text)) {
      const std::string_view word = take_while(text, [](char c) { return !is_space(c); });
      items.push_back(element().parse_text(word, context, arena));
    }
    return make_array(items, arena, 0);
  }

  Value parse_binary(Bytes bytes, const FormatContext& context, Arena& arena) const override {
    const Value vector = ArrayType::parse_binary(bytes, context, arena);
    check_vector(*this, vector);
    return vector;
  }

  void append_text(Value value, const FormatContext&, std::string& out) const override {
    std::string_view separator;
    for (const Value item : ArrayView(value)) {
      out += std::exchange(separator, " ");
      append_integer(item.as_int(), out);
    }
  }
};

}  // namespace

std::unique_ptr<Type> make_array_type(Oid oid, Type& element) {
  auto array = std::make_unique<ArrayType>(oid, fmt::format("_{}", element.name()), element);
  element.set_array_type(array.get());
  return array;
}

void add_vector_types(TypeList& types) {
  const Type& int2 = *types.get(type_oid::kInt2);
  const Type& oid = *types.get(type_oid::kOid);
  types.add(std::make_unique<VectorType>(type_oid::kInt2Vector, "int2vector", int2), 1006);
  types.add(std::make_unique<VectorType>(type_oid::kOidVector, "oidvector", oid), 1013);
}

}  // namespace sw
