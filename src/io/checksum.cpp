#include "io/checksum.h"

// Most log records are so short that a call into the library would cost as much as hashing them.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sw {

std::uint64_t checksum(Bytes bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace sw
