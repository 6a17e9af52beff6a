// The root of a data folder: the last complete checkpoint, and how to read the log from there.
// It is replaced whole, by renaming.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "storage/data_file.h"
#include "storage/participant.h"
#include "wal/log_format.h"

namespace sw {

// That of new folders. It stands for all that a folder holds; engine/upgrade.h brings older ones up
// to it.
inline constexpr std::uint32_t kFolderFormat = 2;

struct ControlFile {
  std::uint32_t format = kFolderFormat;
  LogIdentity identity;
  // Whether all is on disk, unlogged files too, and nothing has run since.
  bool shut_down = true;

  // Replay starts here.
  Lsn redo = Lsn::kNone;
  // The log is known to reach this far.
  Lsn durable = Lsn::kNone;
  // Those that have records from `redo` on, oldest first.
  std::vector<Epoch> epochs;
  // The double-write cycle that began at `redo`.
  std::uint32_t cycle = 0;

  // As of `redo`.
  FileId next_file_id = FileId::kNone;
  std::vector<FileSummary> files;
  std::map<ParticipantId, std::string> participants;

  std::string encode() const;
  // `path` is for error messages.
  static ControlFile decode(Bytes contents, const std::string& path);
};

}  // namespace sw
