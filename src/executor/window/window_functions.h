// The functions that exist only over a window. Adding one takes a line in the function registry,
// and a function and a line in window_functions.cpp.
#pragma once

#include <string_view>
#include <vector>

#include "executor/window/window_partition.h"

namespace sw {

// One call's arguments, for every row of the partition.
struct WindowArguments {
  Row of(std::size_t row) const { return Row(values).subspan(row * count, count); }

  std::size_t count = 0;
  std::vector<Value> values;
};

using WindowFunction = Value (*)(const WindowPosition& at, const WindowArguments& args);

// Throws 0A000 if there is none.
WindowFunction find_window_function(std::string_view name);

}  // namespace sw
