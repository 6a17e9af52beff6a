// Reads the catalog objects of format 1, whose fields have no tags. Nothing writes them any more.
#pragma once

#include "base/bytes.h"
#include "catalog/entries/fields.h"
#include "catalog/store/object_codec.h"

namespace sw {

// `bytes` are those after the version and the kind, and `decoded` has a new object of that kind.
// Requires: `context` has functions and types, unless the object is a type.
void read_format_1(Bytes bytes, DecodedObject& decoded, FieldContext& context);

}  // namespace sw
