#include "wal/log_format.h"

#include "io/checksum.h"

namespace sw {

std::uint64_t digest_record(const LogRecord& record) {
  const std::uint64_t sum = extend_checksum(checksum(record.payload), raw(record.txn));
  return extend_checksum(sum, static_cast<std::uint64_t>(record.kind));
}

std::uint32_t record_checksum(std::uint64_t digest, Lsn start, std::uint64_t epoch,
                              std::uint64_t system_id) {
  const std::uint64_t placed = extend_checksum(extend_checksum(digest, raw(start)), epoch);
  return static_cast<std::uint32_t>(extend_checksum(placed, system_id));
}

}  // namespace sw
