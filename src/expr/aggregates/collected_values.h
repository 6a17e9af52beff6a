#pragma once

#include <string>
#include <vector>

#include "expr/aggregates/accumulator.h"
#include "types/array.h"

namespace sw {

// An accumulator, but for finish(), that keeps every argument of every row.
class CollectedValues {
 public:
  static constexpr bool kSeesNulls = true;

  void add(const AggregateInput& input) {
    std::string encoded;
    for (const Value value : input.args) append_element(value, encoded);
    encoded_.append(encoded, input.memory);
  }

  std::vector<Value> values() const {
    std::vector<Value> decoded;
    for (ByteReader in(encoded_.bytes()); !in.at_end();) decoded.push_back(read_element(in));
    return decoded;
  }

 private:
  ArenaBuffer encoded_;
};

}  // namespace sw
