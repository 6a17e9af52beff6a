#include "commands/copy/copy_decoder.h"
#include "commands/copy/field_splitter.h"
#include "commands/copy/line_reader.h"
#include "types/utf8.h"

namespace sw {
namespace {

std::string copy_excerpt(std::string_view text) {
  constexpr std::size_t kMaxBytes = 100;
  return fmt::format("\"{}{}\"", utf8_clip(text, kMaxBytes), text.size() > kMaxBytes ? "..." : "");
}

class TextDecoder final : public CopyDecoder {
 public:
  TextDecoder(CopyStream& stream, const CopyOptions& options, const FormatContext& format)
      : lines_(stream, options), options_(options), format_(format) {}

  bool next(std::span<Value> row, Arena& arena) override {
    if (lines_.line_number() == 0 && options_.header != CopyOptions::Header::kNone) {
      if (!read_line()) return false;
      if (options_.header == CopyOptions::Header::kMatch) match_header(arena);
    }
    if (!read_line()) return false;
    if (row.empty() && line_->empty()) return true;

    split_fields(*line_, options_, arena, fields_);
    if (fields_.size() > row.size()) throw bad_copy_format("extra data after last expected column");
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      column_ = i;
      row[i] = fields_[i] ? parse_text_as(options_.columns[i].type, *fields_[i], format_, arena)
                          : Value();
    }
    column_.reset();
    if (fields_.size() < row.size()) {
      throw bad_copy_format(
          fmt::format("missing data for column \"{}\"", options_.columns[fields_.size()].name));
    }
    return true;
  }

  std::uint64_t line_number() const override { return lines_.line_number(); }

  std::string describe_position() const override {
    const std::string line = fmt::format("line {}", lines_.line_number());
    if (column_) {
      return fmt::format("{}, column {}: {}", line, options_.columns[*column_].name,
                         copy_excerpt(fields_[*column_].value_or("")));
    }
    return line_ ? fmt::format("{}: {}", line, copy_excerpt(*line_)) : line;
  }

 private:
  bool read_line() {
    // Reading invalidates the previous line even if it throws.
    line_.reset();
    line_ = lines_.next();
    return line_.has_value();
  }

  void match_header(Arena& arena) {
    split_fields(*line_, options_, arena, fields_);
    if (fields_.size() != options_.columns.size()) {
      throw bad_copy_format(
          fmt::format("wrong number of fields in header line: got {}, expected {}", fields_.size(),
                      options_.columns.size()));
    }
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const std::string& expected = options_.columns[i].name;
      if (fields_[i] == expected) continue;
      throw bad_copy_format(
          fmt::format("column name mismatch in header line field {}: got \"{}\", expected \"{}\"",
                      i + 1, fields_[i].value_or(options_.null_text), expected));
    }
  }

  LineReader lines_;
  const CopyOptions& options_;
  const FormatContext& format_;
  std::optional<std::string_view> line_;
  std::vector<CopyField> fields_;
  // Set while a field is being parsed.
  std::optional<std::size_t> column_;
};

}  // namespace

std::unique_ptr<CopyDecoder> make_text_decoder(CopyStream& stream, const CopyOptions& options,
                                               const FormatContext& format) {
  return std::make_unique<TextDecoder>(stream, options, format);
}

}  // namespace sw
