#include "base/bytes.h"

#include "base/sql_error.h"

namespace sw {

void ByteReader::throw_malformed() { throw corrupted("stored data is truncated or malformed"); }

}  // namespace sw
