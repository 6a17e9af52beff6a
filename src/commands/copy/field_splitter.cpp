#include "commands/copy/field_splitter.h"

#include <charconv>

#include "commands/copy/input_buffer.h"
#include "types/utf8.h"

namespace sw {
namespace {

// Removes up to `max_digits` digits. Nullopt if there is none.
std::optional<char> take_escaped_number(std::string_view& text, int base, std::size_t max_digits) {
  unsigned number = 0;
  const char* last = text.data() + std::min(max_digits, text.size());
  const auto [end, error] = std::from_chars(text.data(), last, number, base);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return static_cast<char>(number);
}

// `text` follows a backslash, and is not empty.
char take_escape(std::string_view& text) {
  if (const std::optional<char> octal = take_escaped_number(text, 8, 3)) return *octal;
  const char c = text.front();
  text.remove_prefix(1);
  if (c == 'x') return take_escaped_number(text, 16, 2).value_or('x');
  if (c == '.') throw bad_copy_format("end-of-copy marker corrupt");
  const std::size_t control = std::string_view("bfnrtv").find(c);
  return control == std::string_view::npos ? c : "\b\f\n\r\t\v"[control];
}

std::string_view unescape_text_field(std::string_view raw, Arena& arena) {
  char* const begin = arena.allocate(raw.size());
  char* end = begin;
  while (!raw.empty()) {
    const char c = raw.front();
    raw.remove_prefix(1);
    if (c != '\\') {
      *end++ = c;
    } else if (!raw.empty()) {
      *end++ = take_escape(raw);
    }
  }
  const std::string_view text(begin, end);
  check_utf8(text);
  return text;
}

void split_text_fields(std::string_view line, const CopyOptions& options, Arena& arena,
                       std::vector<CopyField>& fields) {
  const char delimiter = options.delimiter;
  for (std::size_t position = 0; position <= line.size(); ++position) {
    const std::size_t start = position;
    bool has_escapes = false;
    for (; position < line.size() && line[position] != delimiter; ++position) {
      if (line[position] != '\\') continue;
      has_escapes = true;
      if (position + 1 < line.size()) ++position;
    }
    const std::string_view raw(line.data() + start, position - start);
    if (raw == options.null_text) {
      fields.emplace_back();
    } else {
      fields.emplace_back(has_escapes ? unescape_text_field(raw, arena) : raw);
    }
  }
}

// Reads a field that has quotes, from `position` up to its delimiter, into `out`.
std::string_view unquote_csv_field(std::string_view line, std::size_t& position,
                                   const CopyOptions& options, char*& out) {
  const char* const begin = out;
  bool is_quoted = false;
  for (; position < line.size() && (is_quoted || line[position] != options.delimiter); ++position) {
    const char c = line[position];
    const bool escapes_next =
        is_quoted && c == options.escape && position + 1 < line.size() &&
        (line[position + 1] == options.quote || line[position + 1] == options.escape);
    if (escapes_next) {
      *out++ = line[++position];
    } else if (c == options.quote) {
      is_quoted = !is_quoted;
    } else {
      *out++ = c;
    }
  }
  if (is_quoted) throw bad_copy_format("unterminated CSV quoted field");
  return {begin, out};
}

void split_csv_fields(std::string_view line, const CopyOptions& options, Arena& arena,
                      std::vector<CopyField>& fields) {
  static const CopyColumn extra_column;
  char* unquoted = nullptr;
  for (std::size_t position = 0; position <= line.size(); ++position) {
    const std::size_t start = position;
    while (position < line.size() && line[position] != options.delimiter &&
           line[position] != options.quote) {
      ++position;
    }
    std::string_view text(line.data() + start, position - start);
    const bool has_quotes = position < line.size() && line[position] == options.quote;
    if (has_quotes) {
      if (unquoted == nullptr) unquoted = arena.allocate(line.size());
      position = start;
      text = unquote_csv_field(line, position, options, unquoted);
    }
    const CopyColumn& column =
        fields.size() < options.columns.size() ? options.columns[fields.size()] : extra_column;
    const bool may_be_null = has_quotes ? column.force_null : !column.force_not_null;
    fields.push_back(may_be_null && text == options.null_text ? CopyField() : text);
  }
}

}  // namespace

void split_fields(std::string_view line, const CopyOptions& options, Arena& arena,
                  std::vector<CopyField>& fields) {
  fields.clear();
  if (options.is_csv()) {
    split_csv_fields(line, options, arena, fields);
  } else {
    split_text_fields(line, options, arena, fields);
  }
}

}  // namespace sw
