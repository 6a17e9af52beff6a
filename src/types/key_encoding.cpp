#include "types/key_encoding.h"

#include <algorithm>

#include "types/key_parts.h"

namespace sw {
namespace {

constexpr char kNullFirstKey = '\x00';
constexpr char kNullLastKey = '\xFF';
// Integer keys avoid the two bytes above by themselves. Any other starts with this.
constexpr char kNotNullKey = '\x01';

}  // namespace

void append_key_column(const KeyColumn& column, Value value, std::string& out) {
  if (value.is_null()) {
    out.push_back(column.nulls_first ? kNullFirstKey : kNullLastKey);
    return;
  }
  const std::size_t start = out.size();
  if (column.type->orders_as_integer()) {
    append_integer_key(value.as_int(), out);
  } else {
    out.push_back(kNotNullKey);
    column.type->append_key(value, out);
  }
  if (column.descending) invert_key(out, start);
}

Value read_key_column(const KeyColumn& column, Bytes& key, Arena& arena) {
  if (key.starts_with(kNullFirstKey) || key.starts_with(kNullLastKey)) {
    key.remove_prefix(1);
    return {};
  }
  if (column.type->orders_as_integer()) {
    return Value::from_int(read_integer_key(key, column.descending));
  }
  take_key_byte(key);
  if (!column.descending) return column.type->read_key(key, arena);

  char* restored = arena.allocate(key.size());
  std::ranges::transform(key, restored, [](char byte) { return static_cast<char>(~byte); });
  Bytes rest(restored, key.size());
  const Value value = column.type->read_key(rest, arena);
  key.remove_prefix(key.size() - rest.size());
  return value;
}

}  // namespace sw
