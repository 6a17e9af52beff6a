// The log is one stream of records, and an LSN is an offset into it.
//
//   0  length    4 bytes  of what follows the checksum
//   4  checksum  4 bytes  of all the rest, and of the record's LSN, its epoch and the system id
//   8  kind      1 byte
//   9  txn       varint
//      payload
//
// Every start begins a new epoch at the end of the log. Whatever an earlier run left beyond that
// point fails its checksum, as do the old records of a recycled segment.
#pragma once

#include <cstdint>

#include "base/bytes.h"
#include "base/ids.h"

namespace sw {

// Stored: never renumber.
enum class RecordKind : std::uint8_t {
  // Ends each flush, and holds the LSN that was durable when the flush began.
  kFlushMark = 1,
  kPageChanges = 2,
  kCreateFile = 3,
  kDropFile = 4,
  kTruncateFile = 5,
  kParticipant = 6,
};

inline constexpr std::size_t kRecordHeaderBytes = 8;
inline constexpr std::size_t kMaxRecordPayloadBytes = std::size_t{64} << 20;
inline constexpr std::size_t kFlushMarkBytes = kRecordHeaderBytes + 2 + sizeof(Lsn);

struct LogRecord {
  RecordKind kind;
  TxnId txn;
  Bytes payload;
  Lsn end = Lsn::kNone;
};

// Fixed when the data folder is created.
struct LogIdentity {
  std::uint64_t system_id = 0;
  // Tells apart the histories that grow from one backup.
  std::uint32_t timeline = 1;
  // A power of two.
  std::uint64_t segment_bytes = 0;
};

struct Epoch {
  std::uint64_t number = 0;
  Lsn start = Lsn::kNone;
};

std::uint32_t record_checksum(const LogRecord& record, Lsn start, std::uint64_t epoch,
                              std::uint64_t system_id);

}  // namespace sw
