// One data folder: its log, files, buffer pool and checkpoints. Thread-safe once recovered.
//
// Destroying it without shut_down() writes nothing more, exactly as if the process had died.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/interrupt.h"
#include "io/file_system.h"
#include "storage/buffer_pool.h"
#include "storage/page_changes.h"
#include "storage/participant.h"
#include "storage/storage_settings.h"

namespace sw {

class FileRegistry;
class NoticeSink;

class Storage {
 public:
  // Creates the folder on first use. Throws if it is in use, has an unknown format, or is
  // neither empty nor a data folder.
  // `log`, which may be null, hears of recovery and of failures in the background.
  Storage(FileSystem& files, std::string directory, const StorageSettings& settings,
          NoticeSink* log);
  ~Storage();

  // Start-up, in this order: add the participants, recover, then start the background threads.
  void add_participant(ParticipantId id, Participant& participant);
  void recover(const RedoRegistry& redo);
  void start();
  // Whether the last run ended without shut_down(), so that unlogged files were emptied.
  bool crashed() const;
  // Whether an earlier release made the folder, and it has not been marked as upgraded since.
  bool has_old_format() const;
  // Durably, and after all that has been logged. Requires: the threads have not been started.
  void mark_upgraded();

  // Stops the threads and writes everything out, so that the next start replays nothing.
  void shut_down();
  // Stops the threads only. Participants may be destroyed after either.
  void stop();

  BufferPool& pool();
  const TempSpace& temp_space() const;

  // Files are not transactional: the catalog drops those that it does not want.
  std::shared_ptr<DataFile> create_file(Persistence persistence);
  // The logged files with fixed ids, 0 and 1, from which the catalog starts. They always exist.
  std::shared_ptr<DataFile> root_file(std::size_t number = 0);
  // Throws XX001 if there is no such file.
  std::shared_ptr<DataFile> open_file(FileId id);
  // Logs the drop, discards the file's pages and removes it. Never throws: what is left behind goes
  // at the next start. Requires: no one will touch its pages again.
  void drop_file(FileId id) noexcept;
  // At start-up: drops every file but the root files and these.
  void drop_files_except(std::span<const FileId> wanted);
  // Logs and removes the pages from `page_count` on. They may have readers.
  // Requires: no one changes them or adds any.
  void truncate_file(DataFile& file, PageNo page_count);

  // Appends a record for a participant's redo(), and returns the LSN of its end.
  Lsn log(ParticipantId owner, TxnId txn, Bytes payload);
  // Returns once the log is durable through `lsn`. Concurrent callers share one sync. Records that
  // nobody flushes become durable within a fraction of a second.
  void flush(Lsn lsn);

  // What making changes durable has written since the start, beside the pages themselves.
  std::uint64_t wal_bytes() const;
  std::uint64_t double_write_bytes() const;

  // Returns once a checkpoint that began after the call has completed.
  void checkpoint();

  // Copies the folder, while writers run, to one that is missing or empty. The copy holds all that
  // was logged before the call, and opens as after a crash. Checkpoints wait meanwhile. If this
  // throws, the copy has no control file and is refused by whoever tries to open it.
  void back_up(const std::string& directory, const Interrupt& interrupt);
  // Reads every page, and describes each that is damaged. Requires: no file is dropped or truncated
  // meanwhile.
  std::vector<std::string> find_damaged_pages();

 private:
  friend class BulkWriter;
  struct Parts;

  FileRegistry& registry();

  std::unique_ptr<Parts> parts_;
};

}  // namespace sw
