// The functions that exist only over a window. Adding one takes a line in the function registry,
// and a function and a line in window_functions.cpp.
#pragma once

#include <string_view>

#include "executor/window/window_partition.h"

namespace sw {

using WindowFunction = Value (*)(const WindowPosition& at, PartitionValues& args);

// Throws 0A000 if there is none.
WindowFunction find_window_function(std::string_view name);

}  // namespace sw
