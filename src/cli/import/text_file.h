// A file's text as UTF-8, a chunk at a time.
#pragma once

#include <cstdint>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

namespace sw {

// Reads the whole file, unless it has a byte-order mark. A file that is not Unicode is taken for
// Windows-1252 if it looks Western. Throws if it does not, or is not text.
std::string detect_encoding(const std::string& path);

class TextFile {
 public:
  TextFile(const std::string& path, const std::string& encoding);

  // Whole characters, without the byte-order mark, valid until the next call. Empty at the end.
  // Throws 22021, once it has returned all that precedes them, for bytes that the encoding lacks.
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
};

}  // namespace sw
