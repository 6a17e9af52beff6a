// Cuts text or CSV input into lines. A line break that is quoted (CSV) or follows a backslash
// (text) is data. Lines end in LF, CRLF or CR, all as the first one does; the last needs no ending.
#pragma once

#include <array>

#include "commands/copy/copy_options.h"
#include "commands/copy/input_buffer.h"

namespace sw {

class LineReader {
 public:
  LineReader(CopyStream& stream, const CopyOptions& options);

  // The next line, as valid UTF-8 and without its ending, until the next call. Nullopt at the end
  // of the input, or at a line that is just `\.`.
  std::optional<std::string_view> next();
  // Of the line that was last read or failed, from one. Quoted line breaks count.
  std::uint64_t line_number() const { return line_number_; }

 private:
  enum class Ending : std::uint8_t { kUnknown, kLf, kCr, kCrLf };

  void skip_byte_order_mark();
  // The size of the line at the front of the input.
  std::size_t measure_line();
  // Returns its size.
  std::size_t check_ending(std::size_t position);
  std::string_view decode(std::string_view line);

  InputBuffer input_;
  const CopyOptions& options_;
  // The bytes that measure_line() has to look at.
  std::array<bool, 256> is_special_{};
  Ending ending_ = Ending::kUnknown;
  bool is_ascii_ = true;
  std::uint64_t line_number_ = 0;
  std::string converted_;
};

}  // namespace sw
