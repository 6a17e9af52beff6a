#include "storage/storage.h"

#include <algorithm>
#include <set>

#include "base/check.h"
#include "base/clock.h"
#include "base/futex.h"
#include "base/scope_exit.h"
#include "base/shortage.h"
#include "storage/background_task.h"
#include "storage/backup.h"
#include "storage/checkpointer.h"
#include "storage/evictor.h"
#include "storage/recovery.h"
#include "wal/log_reader.h"

namespace sw {
namespace {

constexpr std::int64_t kMinPoolFrames = 16;
constexpr std::int64_t kMaxPoolFrames = INT32_MAX;
constexpr std::int64_t kLogFlushIntervalMs = 200;
constexpr std::int64_t kCheckpointPollMs = 1000;

std::size_t frames_for(const StorageSettings& settings) {
  return std::clamp(settings.shared_buffers_bytes / std::int64_t{kPageBytes}, kMinPoolFrames,
                    kMaxPoolFrames);
}

}  // namespace

struct Storage::Parts {
  Parts(FileSystem& files, std::string directory, const StorageSettings& settings, NoticeSink* sink)
      : log(sink),
        folder(files, std::move(directory), settings.max_wal_size_bytes),
        temp_space(files, folder.temp_path()),
        segments(files, folder.wal_path(), folder.control().identity),
        survey(segments, folder.control()),
        epoch{folder.control().epochs.back().number + 1, survey.end()},
        wal(segments, epoch, [this] { on_log_growth(); }),
        double_write(files, folder.double_write_path(), folder.control().cycle),
        frames(frames_for(settings)),
        writer(wal, double_write, frames.size()),
        evictor(frames, writer, [this] { cleaner.wake(); }),
        pool(frames, evictor, wal),
        registry(files, folder.data_path(), wal, frames),
        checkpointer({folder, segments, wal, double_write, frames, writer, registry, participants},
                     settings) {}

  void on_log_growth() {
    log_writer.wake();
    checkpoint_runner.wake();
  }

  void report(Severity severity, std::string message) const {
    if (log != nullptr) log->notice(severity, {.message = std::move(message)});
  }

  void begin_epoch();
  void replay_log(const RedoRegistry& redo);

  NoticeSink* const log;
  Participants participants;
  bool recovered = false;

  DataFolder folder;
  TempSpace temp_space;
  SegmentStore segments;
  const LogSurvey survey;
  const Epoch epoch;
  Wal wal;
  DoubleWrite double_write;
  FrameTable frames;
  PageWriter writer;
  Evictor evictor;
  BufferPool pool;
  FileRegistry registry;
  Checkpointer checkpointer;

  BackgroundTask log_writer;
  BackgroundTask cleaner;
  BackgroundTask checkpoint_runner;
};

// From here on the folder counts as in use, and nothing beyond the log's end can come back.
void Storage::Parts::begin_epoch() {
  ControlFile control = folder.control();
  if (survey.crashed()) segments.sync(control.redo, survey.end());
  control.shut_down = false;
  control.durable = survey.end();
  if (control.epochs.back().start == epoch.start) control.epochs.pop_back();
  control.epochs.push_back(epoch);
  folder.replace_control(std::move(control));
}

void Storage::Parts::replay_log(const RedoRegistry& redo) {
  const ControlFile& control = folder.control();
  const std::int64_t start_ms = monotonic_ms();
  const std::size_t repaired =
      double_write.repair(control.cycle, [this](FileId id) { return registry.find(id).get(); });

  Recovery recovery(survey, registry, pool, redo, participants);
  LogReader reader(segments, control.epochs, control.redo);
  while (const std::optional<LogRecord> record = reader.next()) recovery.replay(*record);
  if (reader.position() != survey.end()) throw corrupted("WAL changed during recovery");
  report(Severity::kLog,
         fmt::format("recovered from a crash: repaired {} torn pages and replayed {} bytes of WAL "
                     "in {} ms",
                     repaired, raw(survey.end()) - raw(control.redo), monotonic_ms() - start_ms));
}

Storage::Storage(FileSystem& files, std::string directory, const StorageSettings& settings,
                 NoticeSink* log)
    : parts_(std::make_unique<Parts>(files, std::move(directory), settings, log)) {}

Storage::~Storage() { stop(); }

void Storage::add_participant(ParticipantId id, Participant& participant) {
  SW_CHECK(!parts_->recovered && !parts_->participants.contains(id));
  parts_->participants.emplace(id, &participant);
}

void Storage::recover(const RedoRegistry& redo) {
  Parts& parts = *parts_;
  SW_CHECK(!parts.recovered);
  parts.begin_epoch();
  const std::vector<std::shared_ptr<DataFile>> files =
      parts.registry.restore(parts.survey.surviving_files());
  for (const auto& [id, state] : parts.folder.control().participants) {
    ByteReader in(state);
    if (parts.participants.contains(id)) parts.participants.at(id)->restore(in);
  }
  if (crashed()) {
    parts.replay_log(redo);
    FileRegistry::trim(files);
  }
  restore_memory_reserve();
  parts.recovered = true;
}

void Storage::start() {
  Parts& parts = *parts_;
  SW_CHECK(parts.recovered);
  parts.checkpointer.set_abandoned(false);
  parts.log_writer.start("wal writer", kLogFlushIntervalMs, parts.log, [&parts] {
    parts.wal.flush(parts.wal.end());
    parts.wal.vouch_if_idle();
    parts.wal.reserve_ahead();
  });
  parts.cleaner.start("page cleaner", kForever, parts.log,
                      [&parts] { parts.evictor.clean_ahead(); });
  parts.checkpoint_runner.start("checkpointer", kCheckpointPollMs, parts.log,
                                [&parts] { parts.checkpointer.run_if_due(); });
}

bool Storage::crashed() const { return parts_->survey.crashed(); }

bool Storage::has_old_format() const { return parts_->folder.control().format < kFolderFormat; }

void Storage::mark_upgraded() {
  flush(parts_->wal.end());
  ControlFile control = parts_->folder.control();
  control.format = kFolderFormat;
  parts_->folder.replace_control(std::move(control));
}

void Storage::shut_down() {
  SW_CHECK(parts_->recovered);
  stop();
  parts_->checkpointer.run_for_shutdown();
}

void Storage::stop() {
  parts_->checkpointer.set_abandoned(true);
  parts_->checkpoint_runner.stop();
  parts_->cleaner.stop();
  parts_->log_writer.stop();
}

BufferPool& Storage::pool() { return parts_->pool; }
const TempSpace& Storage::temp_space() const { return parts_->temp_space; }
FileRegistry& Storage::registry() { return parts_->registry; }

std::shared_ptr<DataFile> Storage::create_file(Persistence persistence) {
  std::shared_ptr<DataFile> file = registry().create_unpublished(persistence);
  ScopeExit on_failure([&] { FileRegistry::discard_unpublished(*file); });
  registry().publish(file, 0);
  on_failure.dismiss();
  return file;
}

std::shared_ptr<DataFile> Storage::root_file(std::size_t number) {
  return open_file(kRootFileIds.at(number));
}

std::shared_ptr<DataFile> Storage::open_file(FileId id) {
  std::shared_ptr<DataFile> file = registry().find(id);
  if (!file) throw corrupted(fmt::format("data file {} does not exist", raw(id)));
  return file;
}

void Storage::drop_file(FileId id) noexcept {
  try {
    despite_shortage([&] { registry().drop(id); });
  } catch (const std::exception& error) {
    despite_shortage([&] {
      parts_->report(Severity::kWarning,
                     fmt::format("could not drop data file {}: {}", raw(id), error.what()));
    });
  }
}

void Storage::drop_files_except(std::span<const FileId> wanted) {
  const std::set<FileId> kept(wanted.begin(), wanted.end());
  for (const std::shared_ptr<DataFile>& file : registry().all()) {
    if (file->id() >= kFirstOrdinaryFileId && !kept.contains(file->id())) drop_file(file->id());
  }
}

void Storage::truncate_file(DataFile& file, PageNo page_count) {
  registry().truncate(file, page_count);
}

Lsn Storage::log(ParticipantId owner, TxnId txn, Bytes payload) {
  std::string owned_payload(1, static_cast<char>(owner));
  owned_payload.append(payload);
  return parts_->wal.append(RecordKind::kParticipant, txn, owned_payload);
}

void Storage::flush(Lsn lsn) { parts_->wal.flush(lsn); }

std::uint64_t Storage::wal_bytes() const {
  return raw(parts_->wal.end()) - raw(parts_->epoch.start);
}

std::uint64_t Storage::double_write_bytes() const { return parts_->double_write.total_bytes(); }

void Storage::checkpoint() { parts_->checkpointer.run_now(); }

void Storage::back_up(const std::string& directory, const Interrupt& interrupt) {
  Parts& parts = *parts_;
  Backup backup(parts.folder, directory, interrupt);
  const auto no_checkpoints = parts.checkpointer.run_and_hold();
  // No checkpoint will come to release the writers.
  parts.wal.throttle().lift();
  backup.copy(parts.registry, parts.wal, parts.segments);
}

std::vector<std::string> Storage::find_damaged_pages() {
  std::vector<std::string> findings;
  for (const std::shared_ptr<DataFile>& file : registry().all()) {
    for (PageNo page = 0; page < file->page_count(); ++page) {
      try {
        pool().read(*file, page, Access::kScan).release();
      } catch (const SqlError& error) {
        findings.emplace_back(error.what());
        if (error.state() == SqlState::kUndefinedFile) break;
      }
    }
  }
  return findings;
}

}  // namespace sw
