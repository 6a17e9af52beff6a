#include "storage/recovery.h"

#include <algorithm>

#include "base/sql_error.h"

namespace sw {

Recovery::Recovery(const LogSurvey& survey, FileRegistry& registry, BufferPool& pool,
                   const RedoRegistry& redo, const Participants& participants)
    : survey_(survey), registry_(registry), pool_(pool), redo_(redo), participants_(participants) {}

void Recovery::replay(const LogRecord& record) {
  switch (record.kind) {
    case RecordKind::kPageChanges:
      return replay_page_changes(record);
    case RecordKind::kParticipant:
      return replay_for_participant(record);
    case RecordKind::kCreateFile:
      return replay_file_creation(record);
    case RecordKind::kFlushMark:
    case RecordKind::kDropFile:
    case RecordKind::kTruncateFile:
      // The survey has accounted for these.
      return;
  }
  throw corrupted(fmt::format("WAL record has the unknown kind {}", static_cast<int>(record.kind)));
}

void Recovery::replay_for_participant(const LogRecord& record) {
  ByteReader in(record.payload);
  const auto id = in.fixed<ParticipantId>();
  const auto found = participants_.find(id);
  if (found == participants_.end()) {
    throw corrupted(fmt::format("WAL record has the unknown owner {}", static_cast<int>(id)));
  }
  found->second->redo(record.txn, in);
}

// The survey has accounted for the file, but the record may hold its first pages too.
void Recovery::replay_file_creation(const LogRecord& record) {
  ByteReader in(record.payload);
  for (PageId id{FileSummary::decode(in).id, 0}; !in.at_end(); ++id.page) {
    const Bytes image = in.bytes(kPageBytes);
    if (survey_.is_removed_after(id, record.end)) continue;
    apply(id, record.end, [&](char* page) { image.copy(page, kPageBytes); });
  }
}

void Recovery::replay_page_changes(const LogRecord& record) {
  ByteReader in(record.payload);
  const FileId file{in.varint()};
  ops_.clear();
  while (!in.at_end()) {
    const auto page = static_cast<PageNo>(in.varint());
    const RedoFunction redo = redo_.find(in.fixed<PageOpCode>());
    ops_.push_back({page, redo, in.bytes(in.fixed<std::uint16_t>())});
  }
  for (auto op = ops_.begin(); op != ops_.end(); ++op) {
    if (std::ranges::find(ops_, op->page, &Op::page) != op) continue;
    const PageId id{file, op->page};
    if (!survey_.is_removed_after(id, record.end)) replay_page(id, record.end);
    for (const auto& [owner, participant] : participants_) {
      participant->saw_page_change(id, record.txn);
    }
  }
}

void Recovery::replay_page(PageId id, Lsn lsn) {
  apply(id, lsn, [&](char* page) {
    for (const Op& op : ops_) {
      ByteReader in(op.bytes);
      if (op.page == id.page) op.redo(page, in);
    }
  });
}

void Recovery::apply(PageId id, Lsn lsn, FunctionRef<void(char*)> change) {
  DataFile& file = find_file(id.file);
  while (file.page_count() <= id.page) pool_.extend(file).release();
  const WriteGuard page = pool_.write(file, id.page);
  if (page.lsn() >= lsn) return;

  Frame& frame = *page.frame_;
  frame.mark_dirty();
  change(frame.data);
  store(frame.data, lsn);
}

DataFile& Recovery::find_file(FileId id) {
  if (!last_file_ || last_file_->id() != id) last_file_ = registry_.find(id);
  if (!last_file_) throw corrupted(fmt::format("WAL record names the unknown file {}", raw(id)));
  return *last_file_;
}

}  // namespace sw
