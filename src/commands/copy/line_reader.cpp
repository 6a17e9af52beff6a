#include "commands/copy/line_reader.h"

#include <algorithm>

#include "types/utf8.h"

namespace sw {

LineReader::LineReader(CopyStream& stream, const CopyOptions& options)
    : input_(stream), options_(options) {
  std::fill(is_special_.begin() + 0x80, is_special_.end(), true);
  const bool is_csv = options.is_csv();
  for (const char c :
       {'\0', '\n', '\r', is_csv ? options.quote : '\\', is_csv ? options.escape : '\\'}) {
    is_special_[static_cast<unsigned char>(c)] = true;
  }
}

std::optional<std::string_view> LineReader::next() {
  if (line_number_ == 0) skip_byte_order_mark();
  if (!input_.fill(1)) return std::nullopt;
  ++line_number_;
  const std::size_t size = measure_line();
  const std::size_t ending_size = check_ending(size);
  const std::string_view line = input_.pending().substr(0, size);
  input_.consume(size + ending_size);
  if (line == "\\.") {
    input_.drain();
    return std::nullopt;
  }
  return is_ascii_ ? line : decode(line);
}

void LineReader::skip_byte_order_mark() {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (options_.encoding != Encoding::kUtf8 || !input_.fill(kMark.size())) return;
  if (input_.pending().starts_with(kMark)) input_.consume(kMark.size());
}

std::size_t LineReader::measure_line() {
  const bool is_csv = options_.is_csv();
  const char escape = is_csv ? options_.escape : '\\';
  const char counted_break = ending_ == Ending::kCr ? '\r' : '\n';
  bool is_quoted = false;
  std::size_t escaped_position = std::string_view::npos;
  std::size_t position = 0;
  is_ascii_ = true;
  do {
    const Bytes bytes = input_.pending();
    for (; position < bytes.size(); ++position) {
      const char c = bytes[position];
      if (!is_special_[static_cast<unsigned char>(c)]) continue;
      const bool is_escaped = position == escaped_position;
      if (c == '\n' || c == '\r') {
        if (!is_quoted && !is_escaped) return position;
        if (is_quoted && c == counted_break) ++line_number_;
      } else if (is_csv && c == options_.quote) {
        if (!is_escaped) is_quoted = !is_quoted;
      } else if (c == escape) {
        if (!is_escaped && (is_quoted || !is_csv)) escaped_position = position + 1;
      } else {
        is_ascii_ = false;
      }
    }
  } while (input_.fill(position + 1));
  return position;
}

std::size_t LineReader::check_ending(std::size_t position) {
  if (position == input_.pending().size()) return 0;
  Ending found = Ending::kLf;
  if (input_.pending()[position] == '\r') {
    const bool has_lf = ending_ != Ending::kCr && input_.fill(position + 2) &&
                        input_.pending()[position + 1] == '\n';
    found = has_lf ? Ending::kCrLf : Ending::kCr;
  }
  if (ending_ == Ending::kUnknown) ending_ = found;
  if (found == ending_) return found == Ending::kCrLf ? 2 : 1;

  const std::string_view what = found == Ending::kLf ? "newline" : "carriage return";
  if (options_.is_csv()) {
    throw bad_copy_format(fmt::format("unquoted {} found in data", what))
        .hint(fmt::format("Use quoted CSV field to represent {}.", what));
  }
  throw bad_copy_format(fmt::format("literal {} found in data", what))
      .hint(fmt::format("Use \"\\{}\" to represent {}.", found == Ending::kLf ? 'n' : 'r', what));
}

std::string_view LineReader::decode(std::string_view line) {
  if (options_.encoding != Encoding::kUtf8) {
    converted_.clear();
    convert_to_utf8(options_.encoding, line, converted_);
    line = converted_;
  }
  check_utf8(line);
  return line;
}

}  // namespace sw
