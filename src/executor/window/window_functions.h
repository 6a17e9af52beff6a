// The functions that exist only over a window. Adding one takes a WindowKind, a line in the
// function registry, and a function and a case in window_functions.cpp.
#pragma once

#include "executor/window/window_partition.h"
#include "expr/function_support.h"

namespace sw {

using WindowFunction = Value (*)(const WindowPosition& at, PartitionValues& args);

// Requires: it is not kNone.
WindowFunction window_function_of(WindowKind kind);

}  // namespace sw
