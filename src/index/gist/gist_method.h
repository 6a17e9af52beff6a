// The GiST access method: a generalized search tree over scalars, ranges, points and boxes.
#pragma once

#include "index/access_method.h"

namespace sw {

const AccessMethod& gist_method();

}  // namespace sw
