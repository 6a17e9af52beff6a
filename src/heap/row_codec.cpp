#include "heap/row_codec.h"

#include <bit>
#include <utility>

#include "base/sql_error.h"
#include "base/varint.h"

namespace sw {
namespace {

constexpr std::size_t kImageHeaderBytes = 3;
constexpr std::size_t kLongestLengthBytes = 5;
// Four such rows share a page.
constexpr std::size_t kComfortableImageBytes =
    HeapPage::kCapacityBytes / 4 - HeapPage::kOverheadBytes;

constexpr std::size_t kColumnsPerWord = 64;

std::size_t null_bitmap_bytes(std::size_t columns) { return (columns + 7) / 8; }

bool is_listed(std::span<const ColumnNo> columns, std::size_t column) {
  return std::ranges::find(columns, column) != columns.end();
}

template <typename T>
char* put_fixed(char* to, T value) {
  store(to, value);
  return to + sizeof value;
}

char* put_value(char* to, StoredForm form, Value value, bool is_reference) {
  switch (form) {
    case StoredForm::kInt8:
      return put_fixed(to, static_cast<std::int8_t>(value.as_int()));
    case StoredForm::kInt16:
      return put_fixed(to, static_cast<std::int16_t>(value.as_int()));
    case StoredForm::kInt32:
    case StoredForm::kUInt32:
      return put_fixed(to, static_cast<std::uint32_t>(value.as_int()));
    case StoredForm::kInt64:
      return put_fixed(to, value.as_int());
    case StoredForm::kFloat32:
      return put_fixed(to, static_cast<float>(value.as_double()));
    case StoredForm::kBytes:
      break;
  }
  const Bytes bytes = value.as_bytes();
  to = put_varint(to, bytes.size() * 2 + (is_reference ? 1 : 0));
  return to + bytes.copy(to, bytes.size());
}

// Zero for a value of variable size.
std::uint32_t stored_bytes_of(StoredForm form) {
  switch (form) {
    case StoredForm::kInt8:
      return 1;
    case StoredForm::kInt16:
      return 2;
    case StoredForm::kInt64:
      return 8;
    case StoredForm::kBytes:
      return 0;
    default:
      return 4;
  }
}

// Steps through the columns of an image.
class ImageReader {
 public:
  [[gnu::always_inline]] explicit ImageReader(Bytes image) : in_(image) {
    flags_ = in_.fixed<std::uint8_t>();
    column_count_ = in_.fixed<std::uint16_t>();
    if ((flags_ & Version::kHasNulls) != 0) nulls_ = in_.bytes(null_bitmap_bytes(column_count_));
  }

  // Whether each of the first columns is either NULL or has its value right here.
  bool is_plain_up_to(std::size_t end_column) const {
    return end_column <= column_count_ && (flags_ & Version::kHasLargeValues) == 0;
  }

  bool has_nulls() const { return !nulls_.empty(); }
  // A bit for each of the first kColumnsPerWord columns.
  std::uint64_t first_null_bits() const {
    std::uint64_t bits = 0;
    for (std::size_t i = std::min(nulls_.size(), sizeof bits); i-- > 0;) {
      bits = bits << 8 | static_cast<std::uint8_t>(nulls_[i]);
    }
    return bits;
  }

  void skip(std::size_t bytes) { in_.bytes(bytes); }

  // Must be called for each column in turn.
  [[gnu::always_inline]] Value read(std::size_t column, const RowLayout::Column& layout,
                                    bool& is_reference) {
    is_reference = false;
    if (column >= column_count_) return layout.missing.get();
    if (!nulls_.empty() && (nulls_[column / 8] >> column % 8 & 1) != 0) return {};
    return read_stored(layout.form, is_reference);
  }

  [[gnu::always_inline]] Value read_stored(StoredForm form, bool& is_reference) {
    switch (form) {
      case StoredForm::kInt8:
        return Value::from_int(in_.fixed<std::int8_t>());
      case StoredForm::kInt16:
        return Value::from_int(in_.fixed<std::int16_t>());
      case StoredForm::kInt32:
        return Value::from_int(in_.fixed<std::int32_t>());
      case StoredForm::kUInt32:
        return Value::from_int(in_.fixed<std::uint32_t>());
      case StoredForm::kInt64:
        return Value::from_int(in_.fixed<std::int64_t>());
      case StoredForm::kFloat32:
        return Value::from_double(in_.fixed<float>());
      case StoredForm::kBytes:
        break;
    }
    const std::uint64_t tag = in_.varint();
    is_reference = tag % 2 == 1;
    return Value::from_bytes(in_.bytes(tag / 2));
  }

 private:
  ByteReader in_;
  std::uint8_t flags_;
  std::size_t column_count_;
  Bytes nulls_;
};

}  // namespace

std::size_t image_size_bound(Row row) {
  std::size_t size = kImageHeaderBytes + null_bitmap_bytes(row.size());
  for (const Value value : row) {
    if (value.is_null()) continue;
    size +=
        value.has_bytes() ? kLongestLengthBytes + value.as_bytes().size() : sizeof(std::int64_t);
  }
  return size;
}

bool is_large(Row row) { return image_size_bound(row) > kComfortableImageBytes; }

void move_out_large_values(StoredRow& row, const LargeValues& large_values,
                           const Snapshot& snapshot, Arena& arena) {
  const auto size_of = [](Value value) { return value.has_bytes() ? value.as_bytes().size() : 0; };
  while (is_large(row.values)) {
    const auto longest = std::ranges::max_element(row.values, {}, size_of);
    if (size_of(*longest) <= LargeValues::kReferenceBytes) return;
    *longest = Value::from_bytes(large_values.store(longest->as_bytes(), snapshot, arena));
    row.references.push_back(static_cast<ColumnNo>(longest - row.values.begin()));
  }
}

Bytes encode_row(const RowLayout& layout, Row row, std::span<const ColumnNo> references,
                 Arena& arena) {
  const bool has_nulls = std::ranges::any_of(row, [](Value value) { return value.is_null(); });
  const int flags =
      (has_nulls ? Version::kHasNulls : 0) | (references.empty() ? 0 : Version::kHasLargeValues);
  char* const image = arena.allocate(image_size_bound(row));
  char* to = put_fixed(image, static_cast<std::uint8_t>(flags));
  to = put_fixed(to, static_cast<std::uint16_t>(row.size()));
  char* const nulls = to;
  if (has_nulls) to = std::fill_n(to, null_bitmap_bytes(row.size()), '\0');

  for (std::size_t column = 0; column < row.size(); ++column) {
    if (row[column].is_null()) {
      nulls[column / 8] |= static_cast<char>(1 << column % 8);
    } else {
      to = put_value(to, layout.columns[column].form, row[column], is_listed(references, column));
    }
  }
  const auto size = static_cast<std::size_t>(to - image);
  if (size > HeapPage::kMaxImageBytes) {
    throw SqlError(
        SqlState::kProgramLimitExceeded,
        fmt::format("row is too big: size {}, maximum size {}", size, HeapPage::kMaxImageBytes));
  }
  return {image, size};
}

void decode_stored_row(const RowLayout& layout, Bytes image, StoredRow& row) {
  row.values.resize(layout.columns.size());
  row.references.clear();
  ImageReader reader(image);
  for (std::size_t column = 0; column < row.values.size(); ++column) {
    bool is_reference = false;
    row.values[column] = reader.read(column, layout.columns[column], is_reference);
    if (is_reference) row.references.push_back(static_cast<ColumnNo>(column));
  }
}

RowDecoder::RowDecoder(const RowLayout& layout, const ColumnSet& wanted, LargeValues large_values)
    : layout_(layout),
      wanted_(wanted),
      large_values_(large_values),
      end_column_(layout.columns.size()),
      values_(layout.columns.size()) {
  while (end_column_ > 0 && !wanted[end_column_ - 1]) --end_column_;
  strides_.reserve(end_column_);
  std::uint32_t skipped_bytes = 0;
  for (ColumnNo column = 0; column < static_cast<ColumnNo>(end_column_); ++column) {
    const StoredForm form = layout.columns[column].form;
    if (wanted[column] || form == StoredForm::kBytes) {
      strides_.push_back({std::exchange(skipped_bytes, 0), column, form, wanted[column]});
    } else {
      skipped_bytes += stored_bytes_of(form);
    }
  }
}

void RowDecoder::decode_into(Bytes image, std::span<Value> row) {
  ImageReader reader(image);
  if (!reader.is_plain_up_to(end_column_) ||
      (reader.has_nulls() && end_column_ > kColumnsPerWord)) {
    return decode_each_column(image, row);
  }
  std::uint64_t nulls_ahead = reader.first_null_bits();
  for (const Stride& stride : strides_) {
    const std::size_t next_null = nulls_ahead == 0 ? kMaxColumns : std::countr_zero(nulls_ahead);
    // A NULL takes no bytes, so one among the columns to skip makes the stride too long.
    if (next_null < stride.column) return decode_each_column(image, row);
    reader.skip(stride.skipped_bytes);
    Value value;
    if (next_null == stride.column) {
      nulls_ahead &= nulls_ahead - 1;
    } else {
      bool is_reference = false;
      value = reader.read_stored(stride.form, is_reference);
    }
    if (stride.is_wanted) row[stride.column] = value;
  }
}

void RowDecoder::decode_each_column(Bytes image, std::span<Value> row) {
  arena_.reset();
  ImageReader reader(image);
  for (std::size_t column = 0; column < end_column_; ++column) {
    bool is_reference = false;
    const Value value = reader.read(column, layout_.columns[column], is_reference);
    if (!wanted_[column]) continue;
    row[column] =
        is_reference ? Value::from_bytes(large_values_.fetch(value.as_bytes(), arena_)) : value;
  }
}

}  // namespace sw
