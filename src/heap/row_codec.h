// Turns rows into images and back.
//
// An image is: flags (1 byte), column count (2), a bitmap of the NULLs if there are any, and the
// other values in order, unaligned. A value of bytes starts with a varint: twice its length, plus
// one if it is a reference to a large value.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "heap/large_values.h"
#include "heap/row_layout.h"

namespace sw {

// A row as its image has it: the values of `references` stand for large values.
struct StoredRow {
  std::vector<Value> values;
  std::vector<ColumnNo> references;
};

// An upper bound on the image's size.
std::size_t image_size_bound(Row row);

// Whether the row is long enough that move_out_large_values() may have work to do.
bool is_large(Row row);

// Replaces the longest values by references until the row is of a comfortable size.
void move_out_large_values(StoredRow& row, const LargeValues& large_values,
                           const Snapshot& snapshot, Arena& arena);

// Throws 54000 if the image would not fit a page.
Bytes encode_row(const RowLayout& layout, Row row, std::span<const ColumnNo> references,
                 Arena& arena);

// Fills every column, borrowing from the image.
void decode_stored_row(const RowLayout& layout, Bytes image, StoredRow& row);

// Reads chosen columns from images, large values included. Not thread-safe.
class RowDecoder {
 public:
  RowDecoder(const RowLayout& layout, const ColumnSet& wanted, LargeValues large_values);

  // The row borrows from the image, and lasts until the next call. Other columns are NULL.
  void decode(Bytes image) { decode_into(image, values_); }
  Row row() const { return values_; }
  // Sets just the wanted columns of `row`, in place of those of row().
  void decode_into(Bytes image, std::span<Value> row);
  // Frees the large values of the last row.
  void forget_row() { arena_.reset(); }

 private:
  // Reads a wanted column, or passes one of variable size, after skipping some of fixed size.
  struct Stride {
    std::uint32_t skipped_bytes = 0;
    ColumnNo column = 0;
    StoredForm form = StoredForm::kBytes;
    bool is_wanted = false;
  };

  void decode_each_column(Bytes image, std::span<Value> row);

  const RowLayout& layout_;
  const ColumnSet wanted_;
  const LargeValues large_values_;
  // No wanted column is at or past this.
  std::size_t end_column_;
  // For an image that has a value in each column up to there, and no large ones.
  std::vector<Stride> strides_;
  std::vector<Value> values_;
  Arena arena_;
};

}  // namespace sw
