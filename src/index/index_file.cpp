#include "index/index_file.h"

namespace sw {

WriteGuard IndexFile::write_or_extend(PageNo first_unused) const {
  return first_unused < file_->page_count() ? write(first_unused) : pool_.extend(*file_);
}

std::string IndexFile::name() const {
  const std::scoped_lock lock(name_mutex_);
  return name_;
}

void IndexFile::rename(std::string name) {
  const std::scoped_lock lock(name_mutex_);
  name_ = std::move(name);
}

SqlError IndexFile::damaged(PageNo page, std::string_view problem) const {
  return SqlError(SqlState::kIndexCorrupted,
                  fmt::format("page {} of index \"{}\" {}", page, name(), problem))
      .hint("Please REINDEX it.");
}

SqlError index_row_too_long(std::size_t bytes, std::size_t limit, std::string_view index_name) {
  return {SqlState::kProgramLimitExceeded,
          fmt::format("index row size {} exceeds maximum {} for index \"{}\"", bytes, limit,
                      index_name)};
}

}  // namespace sw
