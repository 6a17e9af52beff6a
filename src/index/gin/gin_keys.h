// The tree's keys in a GIN index: a byte for the column and the kind of key, and then an element.
// The posting lists of a key are its inverted list. A NULL has no keys. Immutable.
#pragma once

#include <string>
#include <vector>

#include "index/gin/operator_class.h"

namespace sw::gin {

// Stored: never renumber.
enum class KeyKind : std::uint8_t {
  kElement = 0,
  // These two are for columns with an operator class: every value, and those with no elements.
  kAnyValue = 1,
  kEmptyValue = 2,
};

inline char key_start(std::size_t column, KeyKind kind) {
  return static_cast<char>(column << 3 | static_cast<std::size_t>(kind));
}

class GinKeys {
 public:
  struct Column {
    KeyColumn key;
    // Null for a scalar.
    const OperatorClass* operator_class;
  };

  explicit GinKeys(const IndexShape& shape);

  const std::vector<Column>& columns() const { return columns_; }
  // A key may come more than once, and may be too long for the tree.
  void for_each_key(Row values, FunctionRef<void(Bytes key)> visit) const;

 private:
  std::vector<Column> columns_;
};

}  // namespace sw::gin
