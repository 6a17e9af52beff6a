#include "commands/copy/copy_decoder.h"
#include "commands/copy/input_buffer.h"

namespace sw {
namespace {

class BinaryDecoder final : public CopyDecoder {
 public:
  BinaryDecoder(CopyStream& stream, const CopyOptions& options, const FormatContext& format)
      : input_(stream), columns_(options.columns), format_(format) {}

  bool next(std::span<Value> row, Arena& arena) override {
    if (row_number_++ == 0) read_header();
    if (!input_.fill(1)) return false;
    const auto count = take_integer<std::int16_t>();
    if (count == -1) {
      if (input_.fill(1)) throw bad_copy_format("received copy data after EOF marker");
      return false;
    }
    if (static_cast<std::size_t>(count) != row.size()) {
      throw bad_copy_format(fmt::format("row field count is {}, expected {}", count, row.size()));
    }
    for (std::size_t i = 0; i < row.size(); ++i) {
      column_ = i;
      row[i] = take_value(columns_[i].type, arena);
    }
    column_.reset();
    return true;
  }

  std::uint64_t line_number() const override { return row_number_; }

  std::string describe_position() const override {
    if (!column_) return fmt::format("line {}", row_number_);
    return fmt::format("line {}, column {}", row_number_, columns_[*column_].name);
  }

 private:
  Bytes take(std::size_t size) {
    if (!input_.fill(size)) throw bad_copy_format("unexpected EOF in COPY data");
    const Bytes bytes = input_.pending().substr(0, size);
    input_.consume(size);
    return bytes;
  }

  template <typename Integer>
  Integer take_integer() {
    std::uint32_t number = 0;
    for (const char byte : take(sizeof(Integer))) {
      number = (number << 8) | static_cast<unsigned char>(byte);
    }
    return static_cast<Integer>(number);
  }

  void read_header() {
    const std::size_t size = kBinaryCopySignature.size();
    if (!input_.fill(size) || take(size) != kBinaryCopySignature) {
      throw bad_copy_format("COPY file signature not recognized");
    }
    // A reader may ignore the low half of the flags, but not the high half.
    if (take_integer<std::uint32_t>() > UINT16_MAX) {
      throw bad_copy_format("unrecognized critical flags in COPY file header");
    }
    const auto extension_size = take_integer<std::int32_t>();
    if (extension_size < 0) throw bad_copy_format("invalid COPY file header (missing length)");
    take(extension_size);
  }

  Value take_value(ColumnType type, Arena& arena) {
    const auto size = take_integer<std::int32_t>();
    if (size == -1) return {};
    if (size < 0) throw bad_copy_format("invalid field size");
    const Value value = type.type->parse_binary(take(size), format_, arena);
    if (type.modifier < 0) return value;
    return type.type->apply_modifier(value, type.modifier, false, arena);
  }

  InputBuffer input_;
  const std::vector<CopyColumn>& columns_;
  const FormatContext& format_;
  std::uint64_t row_number_ = 0;
  // Set while a field is being read.
  std::optional<std::size_t> column_;
};

}  // namespace

std::unique_ptr<CopyDecoder> make_binary_decoder(CopyStream& stream, const CopyOptions& options,
                                                 const FormatContext& format) {
  return std::make_unique<BinaryDecoder>(stream, options, format);
}

}  // namespace sw
