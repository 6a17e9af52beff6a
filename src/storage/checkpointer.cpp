#include "storage/checkpointer.h"

#include <algorithm>

#include "base/clock.h"
#include "base/futex.h"
#include "base/injection.h"
#include "base/scope_exit.h"

namespace sw {
namespace {

constexpr std::int64_t kPaceCheckMs = 10;
// However far off its deadline, a checkpoint pauses no longer than this between batches.
constexpr std::int64_t kMaxPauseMs = 100;

}  // namespace

struct Checkpointer::DirtyPage {
  PageId id;
  Frame* frame;
  std::shared_ptr<DataFile> file;

  // If not, the page was written and evicted, or was dropped.
  bool is_in_frame() const { return frame->holds(*file, id.page); }
};

Checkpointer::Checkpointer(Subjects subjects, const StorageSettings& settings)
    : on_(subjects),
      max_wal_size_bytes_(settings.max_wal_size_bytes),
      timeout_ms_(settings.checkpoint_timeout_ms),
      last_start_ms_(monotonic_ms()) {}

std::unique_lock<std::mutex> Checkpointer::run_and_hold() {
  urgency_.fetch_add(1);
  futex_wake_all(urgency_);
  const ScopeExit relax([this] { urgency_.fetch_sub(1); });
  std::unique_lock lock(mutex_);
  run(Kind::kImmediate);
  return lock;
}

void Checkpointer::run_for_shutdown() {
  const std::scoped_lock lock(mutex_);
  // The flush mark must precede the redo point, for the log to end there.
  on_.wal.flush(on_.wal.end());
  run(Kind::kShutdown);
  on_.double_write.begin_cycle();
  on_.double_write.remove_cycles_before(on_.double_write.cycle());
}

void Checkpointer::run_if_due() {
  const std::scoped_lock lock(mutex_);
  limit_log();
  if (!abandoned_.load() && is_due()) run(Kind::kSpread);
}

void Checkpointer::set_abandoned(bool abandoned) {
  if (abandoned_.exchange(abandoned) == abandoned) return;
  if (abandoned) {
    urgency_.fetch_add(1);
    futex_wake_all(urgency_);
    on_.wal.throttle().lift();
  } else {
    urgency_.fetch_sub(1);
    const std::scoped_lock lock(mutex_);
    limit_log();
  }
}

// The last eighth is left for commit records, and for the steps that writers take while held back.
void Checkpointer::limit_log() {
  if (abandoned_.load()) return;
  const std::uint64_t allowed_bytes = max_wal_size_bytes_ - max_wal_size_bytes_ / 8;
  on_.wal.throttle().set_limit(Lsn{raw(on_.folder.control().redo) + allowed_bytes});
}

// Starting at half of max_wal_size leaves the other half for the time that the checkpoint takes.
bool Checkpointer::is_due() const {
  const std::uint64_t log_bytes = raw(on_.wal.end()) - raw(on_.folder.control().redo);
  return log_bytes >= max_wal_size_bytes_ / 2 ||
         on_.double_write.size_bytes() >= own_copy_bytes_ + max_wal_size_bytes_ ||
         (log_bytes > 0 && monotonic_ms() - last_start_ms_ >= timeout_ms_);
}

void Checkpointer::run(Kind kind) {
  // Writers must not wait for a checkpoint that has failed.
  ScopeExit on_failure([this] { on_.wal.throttle().lift(); });
  last_start_ms_ = monotonic_ms();
  ControlFile control = fix_redo_point();
  injection_point("checkpoint.redo_point_fixed");
  if (!write_dirty_pages(kind, control.redo)) return;
  own_copy_bytes_ = on_.double_write.size_bytes();
  injection_point("checkpoint.pages_written");
  on_.registry.sync_files(kind == Kind::kShutdown);

  save_participants(control);
  on_.wal.flush(on_.wal.end());
  control.durable = on_.wal.durable();
  control.shut_down = kind == Kind::kShutdown;
  injection_point("checkpoint.before_control_file");
  on_.folder.replace_control(std::move(control));

  on_.double_write.remove_cycles_before(on_.folder.control().cycle);
  on_.segments.recycle(on_.folder.control().redo, max_wal_size_bytes_);
  on_failure.dismiss();
  limit_log();
}

void Checkpointer::save_participants(ControlFile& control) {
  const LogThrottle::Yield yield(on_.wal.throttle());
  for (const auto& [id, participant] : on_.participants) {
    ByteWriter out(control.participants[id]);
    participant->save(out);
  }
}

ControlFile Checkpointer::fix_redo_point() {
  const LogThrottle::Yield yield(on_.wal.throttle());
  const auto frozen_files = on_.registry.freeze();
  const auto paused_writes = on_.writer.pause();
  const Lsn redo = on_.wal.end();
  on_.double_write.begin_cycle();
  // Pages are counted after the point is fixed, so any page beyond the count has no earlier record.
  FileRegistry::Listing listing = on_.registry.begin_cycle();

  const ControlFile& previous = on_.folder.control();
  return {.format = previous.format,
          .identity = previous.identity,
          .redo = redo,
          .epochs = {previous.epochs.back()},
          .cycle = on_.double_write.cycle(),
          .next_file_id = listing.next_id,
          .files = std::move(listing.files)};
}

std::vector<Checkpointer::DirtyPage> Checkpointer::find_dirty_pages(Kind kind) {
  // A frame is read without its latch, so its file is trusted only if it is found here. One that is
  // not has been dropped, or was created after the redo point.
  std::map<const DataFile*, std::shared_ptr<DataFile>> wanted;
  for (const std::shared_ptr<DataFile>& file : on_.registry.all()) {
    if (kind == Kind::kShutdown || file->persistence() == Persistence::kLogged) {
      wanted.emplace(file.get(), file);
    }
  }
  std::vector<DirtyPage> pages;
  const FrameNo last = on_.frames.high_water();
  for (FrameNo number = 1; number <= last; ++number) {
    Frame& frame = on_.frames[number];
    if (frame.flags.load() == 0) continue;
    if (const auto found = wanted.find(frame.file.load()); found != wanted.end()) {
      pages.push_back({{found->second->id(), frame.page.load()}, &frame, found->second});
    }
  }
  std::ranges::sort(pages, {}, &DirtyPage::id);
  return pages;
}

bool Checkpointer::write_dirty_pages(Kind kind, Lsn redo) {
  const std::vector<DirtyPage> pages = find_dirty_pages(kind);
  std::vector<const DirtyPage*> busy;
  for (std::size_t next = 0; next < pages.size();) {
    if (kind == Kind::kSpread) {
      pace(static_cast<double>(next) / static_cast<double>(pages.size()), redo);
      if (abandoned_.load()) return false;
    }
    PageWriter::Batch batch(on_.writer);
    for (; next < pages.size() && !batch.is_full(); ++next) {
      const DirtyPage& page = pages[next];
      if (page.is_in_frame() && !batch.try_add(*page.frame)) busy.push_back(&page);
    }
    batch.write_through();
  }
  for (const DirtyPage* page : busy) write_busy_page(*page);
  return true;
}

void Checkpointer::write_busy_page(const DirtyPage& page) {
  Frame& frame = *page.frame;
  injection_point("checkpoint.page_is_busy");
  const LogThrottle::Yield yield(on_.wal.throttle());
  while (page.is_in_frame()) {
    wait_for_write(frame);
    // Holding nothing, this thread can wait for any latch. It keeps it, since a hot page might
    // never be found free.
    std::shared_lock latched(frame.latch);
    PageWriter::Batch batch(on_.writer);
    const bool taken = batch.add_latched(frame);
    latched.unlock();
    batch.write();
    if (taken) return;
  }
}

// Aims to finish within a quarter of max_wal_size and half of the timeout.
void Checkpointer::pace(double progress, Lsn redo) {
  for (std::int64_t paused_ms = 0; paused_ms < kMaxPauseMs; paused_ms += kPaceCheckMs) {
    const auto log_bytes = static_cast<double>(raw(on_.wal.end()) - raw(redo));
    const auto elapsed_ms = static_cast<double>(monotonic_ms() - last_start_ms_);
    if (urgency_.load() != 0 ||
        log_bytes >= progress * static_cast<double>(max_wal_size_bytes_) / 4 ||
        elapsed_ms >= progress * static_cast<double>(timeout_ms_) / 2) {
      return;
    }
    futex_wait(urgency_, 0, kPaceCheckMs);
  }
}

}  // namespace sw
