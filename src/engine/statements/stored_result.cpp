#include "engine/statements/stored_result.h"

#include <algorithm>

#include "types/array.h"

namespace sw {
namespace {

constexpr std::size_t kRowBlockBytes = 32 * 1024;

}  // namespace

void StoredResult::add_row(Row row) {
  if (blocks_.empty() || blocks_.back().bytes.size() >= kRowBlockBytes) {
    if (!blocks_.empty()) seal(blocks_.back());
    blocks_.push_back({.first_row = size_});
  }
  Block& block = blocks_.back();
  for (const Value value : row) append_element(value, block.bytes);
  ++block.row_count;
  ++size_;
}

Row StoredResult::row(std::uint64_t index) {
  const auto after = std::ranges::upper_bound(blocks_, index, {}, &Block::first_row);
  const Block& block = *std::prev(after);
  if (&block != decoded_) decode(block);
  return Row(values_).subspan((index - block.first_row) * column_count_, column_count_);
}

void StoredResult::seal(Block& block) {
  if (block.bytes.capacity() <= memory_left_) {
    memory_left_ -= block.bytes.capacity();
    return;
  }
  if (file_ == nullptr) file_ = temp_space_.create();
  file_->write(file_bytes_, block.bytes);
  block.file_offset = file_bytes_;
  block.spilled_bytes = block.bytes.size();
  file_bytes_ += block.spilled_bytes;
  std::string().swap(block.bytes);
}

void StoredResult::decode(const Block& block) {
  decoded_ = nullptr;
  Bytes bytes = block.bytes;
  if (block.spilled_bytes != 0) {
    read_buffer_.resize(block.spilled_bytes);
    bytes = {read_buffer_.data(), file_->read(block.file_offset, read_buffer_)};
  }
  ByteReader in(bytes);
  values_.resize(block.row_count * column_count_);
  for (Value& value : values_) value = read_element(in);
  decoded_ = &block;
}

}  // namespace sw
