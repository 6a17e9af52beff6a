#include "wal/log_format.h"

#include "io/checksum.h"

namespace sw {

std::uint32_t record_checksum(const LogRecord& record, Lsn start, std::uint64_t epoch,
                              std::uint64_t system_id) {
  const auto kind = static_cast<std::uint64_t>(record.kind);
  std::uint64_t sum = checksum(record.payload);
  for (const std::uint64_t field : {raw(record.txn), kind, raw(start), epoch, system_id}) {
    sum = extend_checksum(sum, field);
  }
  return static_cast<std::uint32_t>(sum);
}

}  // namespace sw
