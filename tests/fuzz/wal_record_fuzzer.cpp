// The input is a list of records, each a kind, a length and a payload. They are logged with right
// checksums, whatever is left over follows them as raw bytes, and recovery reads it all.
//
// A page operation's own bytes are trusted once their checksum holds, so the one here is harmless.
#include "catalog/sequence_store.h"
#include "fuzz_target.h"
#include "heap/page_map.h"
#include "storage/data_folder.h"
#include "storage/storage.h"
#include "support/simulated_file_system.h"
#include "txn/transaction_manager.h"
#include "wal/wal.h"

namespace sw::test {
namespace {

constexpr PageOpCode kHarmlessOp = 1;
// A record may name any page, and recovery then extends the file to it.
constexpr std::uint64_t kAllocationsBeforeDiskIsFull = 30;

StorageSettings tiny_settings() {
  return {.shared_buffers_bytes = 128 * kKiB, .max_wal_size_bytes = 256 * kKiB};
}

void recover(FileSystem& files) {
  Storage storage(files, "db", tiny_settings(), nullptr);
  TransactionManager transactions(storage, /*slot_count=*/1);
  const SequenceStore sequences(storage);
  PageMaps maps;
  storage.add_participant(ParticipantId::kHeapMaps, maps);
  RedoRegistry redo;
  redo.add(kHarmlessOp,
           [](char* page, ByteReader& in) { store(page + kPageHeaderBytes, in.varint()); });
  storage.recover(redo);
  transactions.finish_recovery();
}

void write_log(FileSystem& files, Bytes input) {
  const DataFolder folder(files, "db", 0);
  SegmentStore segments(files, folder.wal_path(), folder.control().identity);
  Wal wal(segments, folder.control().epochs.back(), [] {});
  while (input.size() >= 2) {
    const std::size_t length = static_cast<unsigned char>(input[1]);
    if (input.size() < 2 + length) break;
    wal.append(static_cast<RecordKind>(input[0]), TxnId{length % 4}, input.substr(2, length));
    input.remove_prefix(2 + length);
  }
  wal.flush(wal.end());

  const std::uint64_t end = raw(wal.end());
  segments.ensure(segments.segment_of(end));
  segments.open(segments.segment_of(end))->write(segments.offset_in_file(end), input);
}

}  // namespace

void fuzz(Bytes input) {
  SimulatedFileSystem files;
  recover(files);
  write_log(files, input);
  files.fill_disk_after(kAllocationsBeforeDiskIsFull);
  recover(files);
}

}  // namespace sw::test
