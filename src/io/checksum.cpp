#include "io/checksum.h"

#include <xxhash.h>

namespace sw {

std::uint64_t checksum(Bytes bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace sw
