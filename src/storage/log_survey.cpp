#include "storage/log_survey.h"

#include <algorithm>

#include "base/sql_error.h"
#include "wal/log_reader.h"

namespace sw {

LogSurvey::LogSurvey(SegmentStore& segments, const ControlFile& control)
    : next_file_id_(control.next_file_id) {
  for (const FileSummary& file : control.files) files_.emplace(file.id, file);

  LogReader reader(segments, control.epochs, control.redo);
  while (const std::optional<LogRecord> record = reader.next()) {
    if (record->kind == RecordKind::kCreateFile || record->kind == RecordKind::kDropFile ||
        record->kind == RecordKind::kTruncateFile) {
      note_file_record(*record);
    }
  }
  end_ = reader.position();
  crashed_ = !control.shut_down || end_ != control.redo;

  if (end_ < control.durable || (crashed_ && reader.is_end_premature())) {
    throw corrupted(fmt::format("WAL is damaged at position {}", raw(end_)))
        .detail(fmt::format("The log was durable beyond this point, which is in segment {}.",
                            segments.segment_of(raw(end_))))
        .hint("Restore the data folder from a backup.");
  }
}

void LogSurvey::note_file_record(const LogRecord& record) {
  ByteReader in(record.payload);
  const FileSummary file = FileSummary::decode(in);
  if (record.kind == RecordKind::kCreateFile) {
    files_[file.id] = file;
    next_file_id_ = std::max(next_file_id_, FileId{raw(file.id) + 1});
  } else if (record.kind == RecordKind::kDropFile) {
    files_.erase(file.id);
    cuts_[file.id] = {Cut{record.end, 0}};
  } else if (const auto found = files_.find(file.id); found != files_.end()) {
    found->second.page_count = std::min(found->second.page_count, file.page_count);
    cuts_[file.id].push_back({record.end, file.page_count});
  }
}

FileRegistry::Listing LogSurvey::surviving_files() const {
  FileRegistry::Listing listing{.next_id = next_file_id_};
  for (auto [id, file] : files_) {
    if (crashed_ && file.persistence == Persistence::kUnlogged) file.page_count = 0;
    listing.files.push_back(file);
  }
  return listing;
}

bool LogSurvey::is_removed_after(PageId page, Lsn lsn) const {
  const auto found = cuts_.find(page.file);
  return found != cuts_.end() && std::ranges::any_of(found->second, [&](const Cut& cut) {
           return cut.lsn > lsn && page.page >= cut.page_count;
         });
}

}  // namespace sw
