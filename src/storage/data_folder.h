// The layout of a data folder, its lock, and its control file. Not thread-safe.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "io/durability.h"
#include "storage/control_file.h"

namespace sw {

inline constexpr std::array kRootFileIds{FileId{1}, FileId{2}};
// The ids before it are kept for root files.
inline constexpr FileId kFirstOrdinaryFileId{16};

class DataFolder {
 public:
  // Locks the folder, and creates it if it is missing or empty. `max_wal_size_bytes` then decides
  // the size of its log segments.
  DataFolder(FileSystem& files, std::string path, std::uint64_t max_wal_size_bytes);

  // Throws 58P01 unless `path` is a data folder, for those who must not create one.
  static void require_existing(FileSystem& files, const std::string& path);

  FileSystem& files() const { return files_; }
  std::string data_path() const;
  std::string wal_path() const;
  std::string double_write_path() const;
  std::string temp_path() const;

  // Whether it has yet to get its first control file.
  bool is_new() const;
  const ControlFile& control() const { return control_; }
  // Durable on return.
  void replace_control(ControlFile control, OnFailedSync on_failure = OnFailedSync::kPanic);

 private:
  std::string path_of(std::string_view name) const;
  void refuse_unless_unused() const;
  void initialize(std::uint64_t max_wal_size_bytes);

  FileSystem& files_;
  const std::string path_;
  std::unique_ptr<File> lock_;
  ControlFile control_;
  std::size_t control_bytes_ = 0;
};

}  // namespace sw
