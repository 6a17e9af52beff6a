#include "cli/import/text_file.h"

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

}  // namespace

std::string encoding_of_file(const std::string& path, const std::string& named) {
  constexpr std::pair<std::string_view, const char*> kMarks[] = {{kUtf8Mark, "UTF-8"},
                                                                 {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                 {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                 {"\xFF\xFE", "UTF-16LE"},
                                                                 {"\xFE\xFF", "UTF-16BE"}};
  std::ifstream in = open_import_file(path);
  std::string start;
  append_chunk(in, start);
  for (const auto& [mark, encoding] : kMarks) {
    if (start.starts_with(mark)) return encoding;
  }
  return named.empty() ? "UTF-8" : named;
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
  if (is_at_zero_) {
    throw SqlError(SqlState::kCharacterNotInRepertoire, "is not text: it holds a zero byte")
        .hint(
            "Save a workbook as CSV, and unpack a compressed file, first. For UTF-16 without a "
            "byte-order mark, give --encoding utf-16le or --encoding utf-16be.");
  }
  if (input_.size() < kTextChunkBytes) fill();
  output_.resize(4 * kTextChunkBytes);
  const bool has_read = !input_.empty();
  char* from = input_.data();
  char* to = output_.data();
  std::size_t unread = input_.size();
  std::size_t room = output_.size();
  // It stops before a character that is bad or cut short. If that is the first, there is no hope.
  iconv(converter_.get(), &from, &unread, &to, &room);
  if (unread > 0 && unread == input_.size()) {
    throw SqlError(SqlState::kCharacterNotInRepertoire, fmt::format("is not {}", encoding_))
        .hint(
            "Name the file's encoding, as in --encoding windows-1252 (Western), windows-1250 "
            "(Central European), windows-1251 (Cyrillic), shift_jis or gbk.");
  }
  // Some converters hold a letter back, in case an accent follows it.
  if (!has_read) iconv(converter_.get(), nullptr, nullptr, &to, &room);
  input_.erase(0, input_.size() - unread);

  std::string_view text(output_.data(), output_.size() - room);
  if (std::exchange(is_at_start_, false) && text.starts_with(kUtf8Mark)) {
    text.remove_prefix(kUtf8Mark.size());
  }
  is_at_zero_ = text.find('\0') != std::string_view::npos;
  text = text.substr(0, text.find('\0'));
  return text.empty() && (has_read || is_at_zero_) ? read() : text;
}

void TextFile::fill() {
  const std::size_t before = input_.size();
  append_chunk(in_, input_);
  bytes_read_ += input_.size() - before;
}

}  // namespace sw
