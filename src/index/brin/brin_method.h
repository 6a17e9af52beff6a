// The BRIN access method: the minimum and maximum of each column in each range of heap pages, kept
// as keys of the B-tree. A range's first insert makes its summary.
#pragma once

#include "index/access_method.h"

namespace sw {

const AccessMethod& brin_method();

}  // namespace sw
