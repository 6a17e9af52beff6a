// The hash access method: equality on one column, for values of any length. It is the B-tree keyed
// by the value's hash, so heavy duplicates become posting lists. NULLs are not indexed.
#pragma once

#include "index/access_method.h"

namespace sw {

const AccessMethod& hash_method();

}  // namespace sw
