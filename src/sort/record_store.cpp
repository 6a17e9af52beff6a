#include "sort/record_store.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "sort/short_bytes.h"

namespace sw {

namespace {

constexpr std::size_t kFirstStoreBlockBytes = 512;
constexpr std::size_t kFullStoreBlockBytes = 16 * 1024;

}  // namespace

std::uint64_t SpillFile::append(Bytes bytes) {
  if (file_ == nullptr) file_ = temp_.create();
  file_->write(size_, bytes);
  return std::exchange(size_, size_ + bytes.size());
}

void SpillFile::read(std::uint64_t offset, std::span<char> into) const {
  if (file_->read(offset, into) != into.size()) {
    throw SqlError(SqlState::kIoError, "unexpected end of a temporary file");
  }
}

void SpillFile::clear() {
  file_.reset();
  size_ = 0;
}

void RecordStore::Reader::move_to(const RecordStore& store, std::size_t position) {
  std::swap(current_, previous_);
  if (current_.contains(position)) return;
  Block block = *(std::ranges::upper_bound(store.blocks_, position, {}, &Block::first) - 1);
  if (block.data == nullptr) {
    block.data = std::make_shared_for_overwrite<char[]>(block.size);
    store.file_->read(block.file_offset, {block.data.get(), block.size});
  }
  current_ = std::move(block);
}

char* RecordStore::append(std::size_t size) {
  const std::size_t needed_bytes = size + kOffsetBytes;
  if (needed_bytes > free_bytes_) start_block(needed_bytes);
  Block& block = blocks_.back();
  const std::size_t start = block.start_of(block.count++);
  store(block.data.get() + block.size - block.count * kOffsetBytes,
        static_cast<std::uint32_t>(start + size));
  free_bytes_ -= needed_bytes;
  return block.data.get() + start;
}

void RecordStore::add(Bytes record) { put_bytes(append(record.size()), record); }

void RecordStore::seal() {
  if (is_sealed_) return;
  Block& block = blocks_.back();
  if (resident_bytes_ + block.size <= memory_bytes_) {
    resident_bytes_ += block.size;
  } else {
    std::fill_n(block.data.get() + block.start_of(block.count), free_bytes_, '\0');
    block.file_offset = file_->append({block.data.get(), block.size});
    block.data = nullptr;
  }
  is_sealed_ = true;
  free_bytes_ = 0;
}

void RecordStore::start_block(std::size_t needed_bytes) {
  if (needed_bytes > UINT32_MAX) {
    throw SqlError(SqlState::kProgramLimitExceeded, "row is too big to be stored temporarily");
  }
  seal();
  const std::size_t doubled = blocks_.empty() ? kFirstStoreBlockBytes : 2 * blocks_.back().size;
  const std::size_t bytes = std::max(std::min(doubled, kFullStoreBlockBytes), needed_bytes);
  blocks_.push_back(
      {.first = size(), .size = bytes, .data = std::make_shared_for_overwrite<char[]>(bytes)});
  free_bytes_ = bytes;
  is_sealed_ = false;
}

void RecordStore::truncate(std::size_t count) noexcept {
  if (count >= size()) return;
  while (blocks_.back().first > count) {
    if (is_sealed_ && blocks_.back().data != nullptr) resident_bytes_ -= blocks_.back().size;
    blocks_.pop_back();
    is_sealed_ = true;
  }
  Block& block = blocks_.back();
  block.count = count - block.first;
  free_bytes_ =
      is_sealed_ ? 0 : block.size - block.start_of(block.count) - block.count * kOffsetBytes;
}

// The last block is kept if it can be, so that many small fillings allocate nothing.
void RecordStore::clear() {
  if (file_.use_count() == 1) file_->clear();
  resident_bytes_ = 0;
  if (is_sealed_) {
    blocks_.clear();
    return;
  }
  blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  blocks_[0].first = blocks_[0].count = 0;
  free_bytes_ = blocks_[0].size;
}

}  // namespace sw
