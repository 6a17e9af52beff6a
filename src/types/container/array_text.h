// The text form of arrays: {1,2}, {{a,NULL},{"b c",d}}, [0:1]={x,y}.
#pragma once

#include <string>
#include <string_view>

#include "types/array.h"

namespace sw {

Value parse_array_text(ColumnType element, std::string_view text, const FormatContext& context,
                       Arena& arena);
void append_array_text(const Type& element, const ArrayView& array, const FormatContext& context,
                       std::string& out);

// "[1:2][0:3]".
void append_array_bounds(const ArrayView& array, std::string& out);

}  // namespace sw
