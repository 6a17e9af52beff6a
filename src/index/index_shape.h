// What an access method is told of an index: the types of the values that it will be given. How
// those values are computed from a row is the table's business.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/key_encoding.h"

namespace sw {

struct IndexColumn {
  KeyColumn key;
  // Empty for the method's default for the type.
  std::string operator_class;

  bool operator==(const IndexColumn&) const = default;
};

// WITH (...).
struct IndexOptions {
  std::optional<int> fillfactor;
  bool deduplicate_items = true;
  int pages_per_range = 128;
};

struct IndexShape {
  std::vector<IndexColumn> keys;
  std::vector<const Type*> included;
  bool unique = false;
  bool nulls_not_distinct = false;
  IndexOptions options;
};

}  // namespace sw
