// Takes checkpoints, one at a time and while writers run. Thread-safe.
//
// A checkpoint fixes a redo point, writes every page that was dirty then, syncs the files, and
// replaces the control file. The log and the double-write copies from before the point may then go.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "storage/data_folder.h"
#include "storage/file_registry.h"
#include "storage/page_writer.h"
#include "storage/storage_settings.h"

namespace sw {

class Checkpointer {
 public:
  struct Subjects {
    DataFolder& folder;
    SegmentStore& segments;
    Wal& wal;
    DoubleWrite& double_write;
    FrameTable& frames;
    PageWriter& writer;
    FileRegistry& registry;
    const Participants& participants;
  };

  Checkpointer(Subjects subjects, const StorageSettings& settings);

  // Takes one at full speed.
  void run_now() { run_and_hold().unlock(); }
  // The same, and lets no other begin while the result lives.
  [[nodiscard]] std::unique_lock<std::mutex> run_and_hold();
  // Takes one that includes unlogged files and marks the folder as shut down. Requires: no writers.
  void run_for_shutdown();
  // Takes one if the log's size or the time calls for it, and spreads its writes out.
  void run_if_due();
  // While set, as it is at first, run_if_due() gives up as soon as it can. While not, writers are
  // held back before the log since the last checkpoint reaches max_wal_size.
  void set_abandoned(bool abandoned);

 private:
  enum class Kind { kSpread, kImmediate, kShutdown };
  struct DirtyPage;

  bool is_due() const;
  void run(Kind kind);
  void limit_log();
  ControlFile fix_redo_point();
  void save_participants(ControlFile& control);
  std::vector<DirtyPage> find_dirty_pages(Kind kind);
  // False if abandoned.
  bool write_dirty_pages(Kind kind, Lsn redo);
  void write_busy_page(const DirtyPage& page);
  void pace(double progress, Lsn redo);

  Subjects on_;
  const std::uint64_t max_wal_size_bytes_;
  const std::int64_t timeout_ms_;

  // Counts the reasons not to dawdle: callers who wait, and abandonment.
  std::atomic<std::uint32_t> urgency_{1};
  std::atomic<bool> abandoned_{true};

  // Held throughout a checkpoint. Guards the rest, and the folder's control file.
  std::mutex mutex_;
  std::int64_t last_start_ms_;
  // What the last checkpoint itself added to the double-write file.
  std::uint64_t own_copy_bytes_ = 0;
};

}  // namespace sw
