// Places the points of the plane along a curve on which neighbours are near each other.
#pragma once

#include <string>

#include "types/geometry/geometry.h"

namespace sw::gist {

// Appends bytes, always as many, that order as the curve does.
void append_hilbert_position(Point point, std::string& out);

}  // namespace sw::gist
