// Copies a data folder that is in use: the pages of its last checkpoint, in whatever later state
// the disk has them, and the log from that checkpoint on. Opening the copy recovers it.
#pragma once

#include <string>

#include "base/interrupt.h"
#include "storage/data_folder.h"
#include "storage/file_registry.h"

namespace sw {

class Backup {
 public:
  // Throws unless `directory` is missing or empty.
  Backup(const DataFolder& source, const std::string& directory, const Interrupt& interrupt);

  // Requires: no checkpoint has begun since the source's control file was written, and none will.
  void copy(FileRegistry& registry, Wal& wal, SegmentStore& segments);

 private:
  // Returns a position in the log that covers every page copied, and names no file left out.
  Lsn copy_files(FileRegistry& registry);
  void copy_file(DataFile& file);
  // False if a truncation or a drop has made the page needless.
  static bool read_until_intact(DataFile& file, PageNo page, char* into);
  void copy_log(SegmentStore& from, const ControlFile& control);

  const DataFolder& source_;
  DataFolder target_;
  const Interrupt& interrupt_;
  std::string buffer_;
};

}  // namespace sw
