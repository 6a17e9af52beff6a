#pragma once

#include <memory>
#include <string>

#include "types/type.h"

namespace sw {

std::unique_ptr<Type> make_multirange_type(Oid oid, std::string name, const Type& range);

}  // namespace sw
