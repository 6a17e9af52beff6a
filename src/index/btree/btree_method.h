// The B-tree access method: ordered, multi-column, and able to be unique.
#pragma once

#include "index/access_method.h"

namespace sw {

const AccessMethod& btree_method();

}  // namespace sw
