// What an array may hold, and which arrays may be stacked.
#pragma once

#include <cstddef>
#include <cstdint>

#include "types/conversion.h"
#include "types/type.h"

namespace sw {

inline constexpr std::int64_t kMaxArrayElements = (1 << 27) - 1;

// Throws 54000 if it is negative, or above kMaxArrayElements.
std::size_t checked_array_size(std::int64_t size);

// Adds up elements as they are made. One can be far longer than what it is made from, as 1e100000
// is, so that memory would run out before the whole array could be measured.
class ArraySizeGuard {
 public:
  // Gives back `element`. Throws 54000 once they no longer fit one value.
  Value admit(Value element) {
    size_ += element.as_bytes().size();
    check_value_size(size_);
    return element;
  }

 private:
  std::size_t size_ = 0;
};

// False for int2vector and oidvector. Those can be subscripted as arrays are, but are elements in
// turn: an array of them has a type of its own, not one more dimension.
inline bool is_plain_array(const Type& type) {
  return type.is_array() && type.array_type() == nullptr;
}

// Throws 42804 if `array` has NULLs or several dimensions, which the text of a vector cannot spell.
void check_vector(const Type& type, Value array);

// Stacks the rows of array_agg or ARRAY(SELECT ...), which may be neither NULL (22004) nor empty
// (2202E).
Value accumulate_arrays(Row arrays, Arena& arena);

}  // namespace sw
