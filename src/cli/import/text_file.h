// A file's text as UTF-8, a chunk at a time.
#pragma once

#include <cstdint>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

namespace sw {

// What the file's byte-order mark says, or else `named`, or else UTF-8.
std::string encoding_of_file(const std::string& path, const std::string& named);

class TextFile {
 public:
  TextFile(const std::string& path, const std::string& encoding);

  // Whole characters, without the byte-order mark, valid until the next call. Empty at the end.
  // For a zero, or bytes that the encoding lacks, it throws 22021 once it has returned all that
  // precedes them. The message goes on from "line 7 ".
  std::string_view read();

  std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  void fill();

  std::ifstream in_;
  std::string encoding_;
  std::shared_ptr<void> converter_;
  std::string input_;
  std::string output_;
  std::uint64_t bytes_read_ = 0;
  bool is_at_start_ = true;
  bool is_at_zero_ = false;
};

}  // namespace sw
