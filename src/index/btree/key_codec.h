// Turns the values of a B-tree entry into the tree's byte key, and back. Immutable.
//
// The key columns come first, in their order-preserving form. The included columns follow, spelled
// exactly, so entries are duplicates to the tree only if their included values are identical too.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "index/index_shape.h"

namespace sw::btree {

class KeyCodec {
 public:
  explicit KeyCodec(const IndexShape& shape);

  std::span<const KeyColumn> key_columns() const { return keys_; }
  bool has_included_columns() const { return included_count_ > 0; }

  // Replaces `out`. Returns how many of its bytes are the key columns'.
  std::size_t encode(Row values, std::string& out) const;
  // Fills as many of `values` as there are, keys first. They may borrow from `key`.
  void decode(Bytes key, std::span<Value> values, Arena& arena) const;
  // The key columns' bytes.
  Bytes key_part(Bytes key) const;

  // Whether a NULL exempts these values from the index's uniqueness.
  bool is_exempt(Row values) const;

 private:
  std::vector<KeyColumn> keys_;
  std::size_t included_count_;
  bool nulls_are_distinct_;
};

// Throws 54000 if the tree cannot hold a key this long.
[[noreturn]] void throw_key_too_long(std::size_t key_bytes, std::string_view index_name);

}  // namespace sw::btree
