// An index's file, and the name by which errors about it go. Thread-safe.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "base/sql_error.h"
#include "storage/buffer_pool.h"

namespace sw {

class IndexFile {
 public:
  IndexFile(BufferPool& pool, std::shared_ptr<DataFile> file, std::string name)
      : pool_(pool), file_(std::move(file)), name_(std::move(name)) {}

  BufferPool& pool() const { return pool_; }
  DataFile& file() const { return *file_; }
  ReadGuard read(PageNo page) const { return pool_.read(*file_, page); }
  WriteGuard write(PageNo page) const { return pool_.write(*file_, page); }
  // The first page that was never part of the index, which a crash may have left in the file.
  WriteGuard write_or_extend(PageNo first_unused) const;

  std::string name() const;
  void rename(std::string name);
  // XX002.
  SqlError damaged(PageNo page, std::string_view problem) const;

 private:
  BufferPool& pool_;
  std::shared_ptr<DataFile> file_;
  mutable std::mutex name_mutex_;
  std::string name_;
};

// 54000, for a key of GIN or GiST.
SqlError index_row_too_long(std::size_t bytes, std::size_t limit, std::string_view index_name);

}  // namespace sw
