// What a jsonpath demands of every document for which @? or @@ is true, as far as an index of
// scalars can tell: that some scalar equals a constant, at the end of a known list of keys.
#pragma once

#include <vector>

#include "types/json/json.h"
#include "types/json/json_path.h"

namespace sw::gin {

// The keys from the root to the scalar. Arrays along the way add nothing.
struct PathEquality {
  std::vector<Bytes> keys;
  JsonView scalar;
};

// Every group has an equality that holds. They borrow from the path.
using PathDemands = std::vector<std::vector<PathEquality>>;

// The path gives some item.
PathDemands demands_of_existence(JsonPath path);
// The path is a predicate, and is true.
PathDemands demands_of_match(JsonPath path);

}  // namespace sw::gin
