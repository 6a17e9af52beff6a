#include "commands/copy/copy_encoder.h"

#include <algorithm>

namespace sw {
namespace {

template <typename Integer>
void append_copy_integer(Integer number, std::string& out) {
  for (int shift = 8 * sizeof(Integer) - 8; shift >= 0; shift -= 8) {
    out += static_cast<char>(number >> shift);
  }
}

}  // namespace

CopyEncoder::CopyEncoder(CopyStream& stream, const CopyOptions& options,
                         const FormatContext& format)
    : stream_(stream), options_(options), format_(format) {
  stream.begin_output(options.is_binary(), options.columns.size());
  write_header();
}

void CopyEncoder::write_header() {
  if (options_.is_binary()) {
    // Sent with the first row, where clients that read a row at a time expect it.
    line_ = kBinaryCopySignature;
    append_copy_integer<std::int32_t>(0, line_);
    append_copy_integer<std::int32_t>(0, line_);
  } else if (options_.header != CopyOptions::Header::kNone) {
    for (const CopyColumn& column : options_.columns) {
      if (&column != &options_.columns.front()) line_ += options_.delimiter;
      append_field(column.name, false);
    }
    line_ += '\n';
    send_line();
  }
}

void CopyEncoder::add(Row row) {
  if (options_.is_binary()) {
    append_binary_row(row);
  } else {
    append_text_row(row);
  }
  send_line();
}

void CopyEncoder::finish() {
  if (options_.is_binary()) {
    append_copy_integer<std::int16_t>(-1, line_);
    send_line();
  }
  stream_.end_output();
}

void CopyEncoder::append_binary_row(Row row) {
  append_copy_integer(static_cast<std::int16_t>(row.size()), line_);
  for (std::size_t i = 0; i < row.size(); ++i) {
    scratch_.clear();
    if (!row[i].is_null()) options_.columns[i].type.type->append_binary(row[i], format_, scratch_);
    append_copy_integer(row[i].is_null() ? -1 : static_cast<std::int32_t>(scratch_.size()), line_);
    line_ += scratch_;
  }
}

void CopyEncoder::append_text_row(Row row) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (i > 0) line_ += options_.delimiter;
    if (row[i].is_null()) {
      line_ += options_.null_text;
      continue;
    }
    const CopyColumn& column = options_.columns[i];
    scratch_.clear();
    column.type.type->append_text(row[i], format_, scratch_);
    append_field(scratch_, column.force_quote);
  }
  line_ += '\n';
}

void CopyEncoder::append_field(std::string_view text, bool force_quote) {
  if (options_.is_csv()) {
    append_csv(text, force_quote);
  } else {
    append_escaped(text);
  }
}

void CopyEncoder::append_escaped(std::string_view text) {
  const auto is_control = [](char c) { return c >= '\b' && c <= '\r'; };
  const auto needs_escape = [&](char c) {
    return is_control(c) || c == '\\' || c == options_.delimiter;
  };
  while (true) {
    const std::size_t plain = std::ranges::find_if(text, needs_escape) - text.begin();
    line_ += text.substr(0, plain);
    if (plain == text.size()) return;
    const char c = text[plain];
    line_ += '\\';
    line_ += is_control(c) ? "btnvfr"[c - '\b'] : c;
    text.remove_prefix(plain + 1);
  }
}

void CopyEncoder::append_csv(std::string_view text, bool force_quote) {
  const auto needs_quotes = [&](char c) {
    return c == options_.delimiter || c == options_.quote || c == '\n' || c == '\r';
  };
  const bool looks_like_end = text == "\\." && options_.columns.size() == 1;
  if (!force_quote && !looks_like_end && text != options_.null_text &&
      std::ranges::none_of(text, needs_quotes)) {
    line_ += text;
    return;
  }
  line_ += options_.quote;
  for (const char c : text) {
    if (c == options_.quote || c == options_.escape) line_ += options_.escape;
    line_ += c;
  }
  line_ += options_.quote;
}

void CopyEncoder::send_line() {
  if (options_.encoding != Encoding::kUtf8 && !options_.is_binary()) {
    scratch_.clear();
    convert_from_utf8(options_.encoding, line_, scratch_);
    line_.swap(scratch_);
  }
  stream_.write(line_);
  line_.clear();
}

}  // namespace sw
