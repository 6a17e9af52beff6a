#pragma once

#include <string_view>
#include <utility>

#include "base/sql_error.h"

namespace sw {

// Closes what it holds. Negative for nothing.
class FileDescriptor {
 public:
  explicit FileDescriptor(int fd = -1) : fd_(fd) {}
  FileDescriptor(FileDescriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~FileDescriptor();

  int get() const { return fd_; }
  bool is_open() const { return fd_ >= 0; }

 private:
  int fd_;
};

// 58000: "could not <action> <object>: <what errno says>".
SqlError system_call_error(std::string_view action, std::string_view object);

}  // namespace sw
