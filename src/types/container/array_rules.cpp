#include "types/container/array_rules.h"

#include <algorithm>

#include "base/sql_error.h"
#include "types/array.h"

namespace sw {

std::size_t checked_array_size(std::int64_t size) {
  if (size >= 0 && size <= kMaxArrayElements) return static_cast<std::size_t>(size);
  throw SqlError(SqlState::kProgramLimitExceeded,
                 fmt::format("array size exceeds the maximum allowed ({})", kMaxArrayElements));
}

void check_vector(const Type& type, Value array) {
  const ArrayView view(array);
  bool is_valid = view.dimensions().size() <= 1;
  for (const Value element : view) is_valid = is_valid && !element.is_null();
  if (is_valid) return;
  throw SqlError(SqlState::kDatatypeMismatch, fmt::format("array is not a valid {}", type.name()));
}

Value accumulate_arrays(Row arrays, Arena& arena) {
  for (const Value array : arrays) {
    if (array.is_null()) {
      throw SqlError(SqlState::kNullValueNotAllowed, "cannot accumulate null arrays");
    }
    const ArrayView view(array);
    if (view.size() == 0) {
      throw SqlError(SqlState::kArraySubscriptError, "cannot accumulate empty arrays");
    }
    if (!std::ranges::equal(view.dimensions(), ArrayView(arrays[0]).dimensions())) {
      throw SqlError(SqlState::kArraySubscriptError,
                     "cannot accumulate arrays of different dimensionality");
    }
  }
  return stack_arrays(arrays, arena);
}

}  // namespace sw
