// What a first pass over the log finds out, before anything on disk is changed: where the log ends,
// and which files and pages are still there at that end.
#pragma once

#include <map>
#include <vector>

#include "storage/control_file.h"
#include "storage/file_registry.h"
#include "wal/segment_store.h"

namespace sw {

class LogSurvey {
 public:
  // Throws XX001 if the log ends before a point that is known to have been durable.
  LogSurvey(SegmentStore& segments, const ControlFile& control);

  Lsn end() const { return end_; }
  bool crashed() const { return crashed_; }

  // The files that remain, each with the pages that are to be taken from the disk. Later pages are
  // rebuilt from the log.
  FileRegistry::Listing surviving_files() const;
  // Whether a drop or truncation after `lsn` removed the page.
  bool is_removed_after(PageId page, Lsn lsn) const;

 private:
  struct Cut {
    Lsn lsn;
    PageNo page_count;
  };

  void note_file_record(const LogRecord& record);

  Lsn end_;
  bool crashed_;
  FileId next_file_id_;
  std::map<FileId, FileSummary> files_;
  std::map<FileId, std::vector<Cut>> cuts_;
};

}  // namespace sw
