// The GIN access method: an inverted index of scalars, arrays, jsonb and trigrams. It is the B-tree
// keyed by each element of a value, with no pending list.
#pragma once

#include "index/access_method.h"

namespace sw {

const AccessMethod& gin_method();

}  // namespace sw
