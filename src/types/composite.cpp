#include "types/composite.h"

#include "types/array.h"
#include "types/builtin_types.h"
#include "types/composite_type.h"
#include "types/container/composite_fields.h"
#include "types/conversion.h"
#include "types/domain_type.h"

namespace sw {
namespace {

constexpr std::uint64_t kNullFieldTag = 0;

// Stored. The oid of a user's type changes when its database is cloned, so such a type is known
// only by how its values are laid out, which is what a safe reading needs.
std::uint64_t field_tag_of(const Type& type) {
  if (type.oid() < kFirstUserOid) return std::uint64_t{type.oid()} << 1U;
  const Type* element = type.element_type();
  const std::uint64_t inner = element == nullptr ? 0 : field_tag_of(value_type_of(*element));
  return inner << 8U | static_cast<std::uint64_t>(type.category()) << 1U | 1U;
}

void skip_composite_field(ByteReader& in) {
  if (!in.at_end() && in.varint() != kNullFieldTag) read_element(in);
}

}  // namespace

void CompositeWriter::add(ColumnNo number, const Type& type, Value field) {
  if (field.is_null()) return;
  bytes_.append(number - count_, kNullFieldTag);
  count_ = std::size_t{number} + 1;
  ByteWriter(bytes_).varint(field_tag_of(type));
  append_element(field, bytes_);
  check_value_size(bytes_.size());
}

Value CompositeReader::read(ColumnNo number, const Type& type) {
  for (; count_ < number; ++count_) skip_composite_field(in_);
  ++count_;
  const std::uint64_t tag = in_.at_end() ? kNullFieldTag : in_.varint();
  if (tag == kNullFieldTag) return {};
  if (tag == field_tag_of(type)) return read_element(in_);
  throw SqlError(SqlState::kDatatypeMismatch, fmt::format("attribute {} has wrong type", count_))
      .detail(fmt::format("The value was made while its type was not {}.", type.display_name()));
}

bool has_fields(const Type& type) { return is_composite(type) || type.oid() == type_oid::kRecord; }

Value make_composite(std::span<const CompositeAttribute> attributes, Row values, Arena& arena) {
  CompositeWriter out;
  for (std::size_t i = 0; i < attributes.size(); ++i) {
    out.add(attributes[i].number, *attributes[i].type.type, values[i]);
  }
  return out.finish(arena);
}

std::vector<RecordField> fields_of_value(const Type& type, Value value) {
  if (!is_composite(type)) return record_fields(value);
  const CompositeAttributes& attributes = as_composite(type).version().attributes;
  std::vector<RecordField> fields;
  fields.reserve(attributes.size());
  CompositeReader in(value);
  for (const CompositeAttribute& attribute : attributes) {
    fields.push_back({attribute.name, attribute.type.type, in.read(attribute)});
  }
  return fields;
}

Value composite_field(Value composite, ColumnNo number, const Type& type) {
  return CompositeReader(composite).read(number, type);
}

// The other fields are copied as they are, so their types need not be known.
Value with_composite_field(Value composite, ColumnNo number, const Type& type, Value field,
                           Arena& arena) {
  std::string bytes;
  ByteWriter out(bytes);
  ByteReader in(composite.is_null() ? Bytes() : composite.as_bytes());
  for (std::size_t i = 0; i <= number || !in.at_end(); ++i) {
    std::uint64_t tag = in.at_end() ? kNullFieldTag : in.varint();
    Value value = tag == kNullFieldTag ? Value() : read_element(in);
    if (i == number) {
      tag = field.is_null() ? kNullFieldTag : field_tag_of(type);
      value = field;
    }
    out.varint(tag);
    if (tag != kNullFieldTag) append_element(value, bytes);
  }
  check_value_size(bytes.size());
  return Value::from_bytes(arena.copy(bytes));
}

}  // namespace sw
