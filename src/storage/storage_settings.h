// The settings that this layer reads. They are fixed while the folder is open.
#pragma once

#include "base/byte_units.h"

namespace sw {

struct StorageSettings {
  std::int64_t shared_buffers_bytes = 128 * kMiB;
  std::int64_t max_wal_size_bytes = kGiB;
  std::int64_t checkpoint_timeout_ms = 300'000;
};

}  // namespace sw
