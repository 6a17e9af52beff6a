// Which values must be converted for a client whose encoding is not UTF-8.
#pragma once

#include "engine/client.h"
#include "types/type.h"

namespace sw {

// Whether the value's bytes are text. Throws 0A000 for a binary form that has text among lengths.
bool is_sent_as_text(const Type& type, WireFormat format);

}  // namespace sw
