// Whether two calls or windows are written alike, so that one computation can serve both. The ids
// of their results are ignored, as are the calls of a window.
#pragma once

#include "binder/bound_query.h"

namespace sw {

bool are_same(const AggregateCall& left, const AggregateCall& right);
bool are_same(const WindowCall& left, const WindowCall& right);
bool are_same(const Window& left, const Window& right);

}  // namespace sw
