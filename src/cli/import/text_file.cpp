#include "cli/import/text_file.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include <iconv.h>

#include "base/sql_error.h"

namespace sw {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kTextChunkBytes = 256 * 1024;
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr const char* kEncodingHint =
    "Name its encoding, as in --encoding windows-1252, windows-1251, shift_jis or gbk.";

std::ifstream open_import_file(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error) && !error) {
    throw SqlError(SqlState::kWrongObjectType, fmt::format("\"{}\" is not a regular file", path))
        .hint("It is read more than once, so save piped data to a file first.");
  }
  std::ifstream in(path, std::ios::binary);
  if (in) return in;
  throw SqlError(SqlState::kUndefinedFile, fmt::format("could not open \"{}\": {}", path,
                                                       std::generic_category().message(errno)));
}

void append_chunk(std::ifstream& in, std::string& out) {
  const std::size_t size = out.size();
  out.resize(size + kTextChunkBytes);
  in.read(out.data() + size, kTextChunkBytes);
  if (in.bad()) throw SqlError(SqlState::kIoError, "could not read the file");
  out.resize(size + in.gcount());
}

bool is_beyond_ascii(char c) { return (c & 0x80) != 0; }

// Empty unless a byte-order mark or zero bytes tell.
std::string encoding_of_start(std::string_view start) {
  constexpr std::pair<std::string_view, const char*> kMarks[] = {{kUtf8Mark, "UTF-8"},
                                                                 {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                 {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                 {"\xFF\xFE", "UTF-16LE"},
                                                                 {"\xFE\xFF", "UTF-16BE"}};
  for (const auto& [mark, encoding] : kMarks) {
    if (start.starts_with(mark)) return encoding;
  }

  // In UTF-16, each ASCII character has a zero on the same side.
  std::size_t zeros[2] = {};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (zeros[0] + zeros[1] == 0) return "";
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more > start.size() / 8 && fewer < more / 8)
    return zeros[1] == more ? "UTF-16LE" : "UTF-16BE";
  const std::string_view before = start.substr(0, start.find('\0'));
  throw SqlError(SqlState::kBadCopyFileFormat, "the file is not text")
      .detail(fmt::format("Line {} holds a zero byte.", std::ranges::count(before, '\n') + 1))
      .hint("Save a workbook as CSV, and unpack a compressed file, first.");
}

// Western languages put an accented letter or two among plain ones. Other scripts make long runs.
bool looks_western(const std::string& path) {
  std::ifstream in = open_import_file(path);
  std::size_t run = 0;
  for (std::string chunk; append_chunk(in, chunk), !chunk.empty(); chunk.clear()) {
    for (const char c : chunk) {
      run = is_beyond_ascii(c) ? run + 1 : 0;
      if (run > 3) return false;
    }
  }
  return true;
}

}  // namespace

std::string detect_encoding(const std::string& path) {
  std::ifstream in = open_import_file(path);
  std::string start;
  append_chunk(in, start);
  if (std::string encoding = encoding_of_start(start); !encoding.empty()) return encoding;

  TextFile file(path, "UTF-8");
  bool has_utf8 = false;
  std::uint64_t line = 1;
  try {
    for (std::string_view text = file.read(); !text.empty(); text = file.read()) {
      has_utf8 = has_utf8 || std::ranges::any_of(text, is_beyond_ascii);
      line += std::ranges::count(text, '\n');
    }
    return "UTF-8";
  } catch (const SqlError& error) {
    if (error.state() != SqlState::kCharacterNotInRepertoire) throw;
  }
  if (!has_utf8 && looks_western(path)) return "WINDOWS-1252";
  throw SqlError(SqlState::kCharacterNotInRepertoire,
                 fmt::format("line {} is not UTF-8, and the file's encoding is unclear", line))
      .hint(kEncodingHint);
}

TextFile::TextFile(const std::string& path, const std::string& encoding)
    : in_(open_import_file(path)), encoding_(encoding) {
  const iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("unknown encoding \"{}\"", encoding))
        .hint("`iconv --list` prints the known ones.");
  }
  converter_.reset(converter, iconv_close);
}

std::string_view TextFile::read() {
  if (input_.size() < kTextChunkBytes) fill();
  output_.resize(4 * kTextChunkBytes);
  char* from = input_.data();
  char* to = output_.data();
  std::size_t unread = input_.size();
  std::size_t room = output_.size();
  // It stops before a character that is bad or cut short. If that is the first, there is no hope.
  iconv(converter_.get(), &from, &unread, &to, &room);
  if (unread > 0 && unread == input_.size()) {
    throw SqlError(SqlState::kCharacterNotInRepertoire,
                   fmt::format("the file is not valid {}", encoding_))
        .hint(kEncodingHint);
  }
  input_.erase(0, input_.size() - unread);

  std::string_view text(output_.data(), output_.size() - room);
  if (std::exchange(is_at_start_, false) && text.starts_with(kUtf8Mark)) {
    text.remove_prefix(kUtf8Mark.size());
  }
  return text.empty() && !input_.empty() ? read() : text;
}

void TextFile::fill() {
  const std::size_t before = input_.size();
  append_chunk(in_, input_);
  bytes_read_ += input_.size() - before;
}

}  // namespace sw
