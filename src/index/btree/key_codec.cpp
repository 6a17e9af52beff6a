#include "index/btree/key_codec.h"

#include <algorithm>

#include "base/sql_error.h"
#include "index/included_value.h"
#include "index/tree/position.h"

namespace sw::btree {

KeyCodec::KeyCodec(const IndexShape& shape)
    : included_count_(shape.included.size()), nulls_are_distinct_(!shape.nulls_not_distinct) {
  for (const IndexColumn& column : shape.keys) keys_.push_back(column.key);
}

std::size_t KeyCodec::encode(Row values, std::string& out) const {
  out.clear();
  for (std::size_t i = 0; i < keys_.size(); ++i) append_key_column(keys_[i], values[i], out);
  const std::size_t key_bytes = out.size();
  for (std::size_t i = 0; i < included_count_; ++i)
    append_included_value(values[keys_.size() + i], out);
  return key_bytes;
}

void KeyCodec::decode(Bytes key, std::span<Value> values, Arena& arena) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] =
        i < keys_.size() ? read_key_column(keys_[i], key, arena) : read_included_value(key, arena);
  }
}

Bytes KeyCodec::key_part(Bytes key) const {
  if (included_count_ == 0) return key;
  Arena arena;
  Bytes rest = key;
  for (const KeyColumn& column : keys_) read_key_column(column, rest, arena);
  return key.substr(0, key.size() - rest.size());
}

bool KeyCodec::is_exempt(Row values) const {
  const auto is_null = [](Value value) { return value.is_null(); };
  return nulls_are_distinct_ && std::ranges::any_of(values.first(keys_.size()), is_null);
}

void throw_key_too_long(std::size_t key_bytes, std::string_view index_name) {
  throw SqlError(SqlState::kProgramLimitExceeded,
                 fmt::format("index row size {} exceeds btree maximum {} for index \"{}\"",
                             key_bytes, tree::kMaxKeyBytes, index_name))
      .hint("Index a shorter expression, such as an MD5 hash of the value, or use a hash index.");
}

}  // namespace sw::btree
