#include "types/type.h"

#include <xxhash.h>

#include "types/integer_key.h"
#include "types/ordering.h"

namespace sw {
namespace {

void require_integer_order(const Type& type) {
  if (type.orders_as_integer()) return;
  throw SqlError(
      SqlState::kUndefinedFunction,
      fmt::format("could not identify a comparison function for type {}", type.display_name()));
}

}  // namespace

std::uint64_t hash_bytes(Bytes bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

const FormatSettings& FormatContext::settings_or_defaults() const {
  static const FormatSettings defaults;
  return settings != nullptr ? *settings : defaults;
}

Type::Type(TypeInfo info) : info_(std::move(info)) {}

std::string Type::display_name(std::int32_t) const {
  return info_.sql_name.empty() ? info_.name : info_.sql_name;
}

std::int32_t Type::parse_modifier(std::span<const std::int32_t>) const {
  throw SqlError(SqlState::kSyntaxError,
                 fmt::format("type modifier is not allowed for type \"{}\"", name()));
}

Value Type::apply_modifier(Value value, std::int32_t, bool, Arena&) const { return value; }

Value Type::parse_modified_text(std::string_view text, std::int32_t modifier,
                                const FormatContext& context, Arena& arena) const {
  return apply_modifier(parse_text(text, context, arena), modifier, false, arena);
}

bool Type::is_ordered() const { return orders_as_integer(); }

int Type::compare(Value left, Value right) const {
  require_integer_order(*this);
  return three_way(left.as_int(), right.as_int());
}

std::uint64_t Type::hash(Value value) const {
  if (orders_as_integer()) return hash_integer(value.as_int());
  std::string key;
  append_key(value, key);
  return hash_bytes(key);
}

void Type::append_key(Value value, std::string& out) const {
  require_integer_order(*this);
  append_integer_key(value.as_int(), out);
}

Value Type::read_key(Bytes& key, Arena&) const {
  require_integer_order(*this);
  return Value::from_int(read_integer_key(key));
}

bool Type::key_is_lossless() const { return true; }

Oid Type::key_family() const { return oid(); }

Value parse_text_as(ColumnType type, std::string_view text, const FormatContext& context,
                    Arena& arena) {
  if (type.modifier < 0) return type.type->parse_text(text, context, arena);
  return type.type->parse_modified_text(text, type.modifier, context, arena);
}

std::string to_text(const Type& type, Value value, const FormatContext& context) {
  std::string text;
  type.append_text(value, context, text);
  return text;
}

}  // namespace sw
