#include "sort/run.h"

#include <algorithm>
#include <utility>

#include "base/interrupt.h"
#include "base/sql_error.h"
#include "sort/sort_buffer.h"

namespace sw::sorting {

void RunWriter::add(const Record& record) {
  const std::size_t most_bytes = record.key.size() + record.payload.size() + 3 * kMaxVarintBytes;
  if (block_.record_count > 0 && block_.size + most_bytes > buffer_.size()) finish_block();
  const bool is_first = block_.record_count == 0;
  if (is_first) start_block(record, most_bytes);

  char* out = buffer_.data() + block_.size;
  if (!is_first && same_keys(record.key, last_key_)) {
    *out++ = 0;
  } else {
    out = put_varint(out, record.key.size() + 1);
    last_key_ = Bytes(out, record.key.size());
    out = put_bytes(out, record.key);
  }
  const auto change = static_cast<std::int64_t>(record.ordinal - last_ordinal_);
  out = put_varint(out, static_cast<std::uint64_t>((change << 1) ^ (change >> 63)));
  last_ordinal_ = record.ordinal;
  if (payloads_ == Payloads::kPresent) {
    out = put_bytes(put_varint(out, record.payload.size()), record.payload);
  }
  block_.size = static_cast<std::size_t>(out - buffer_.data());
  ++block_.record_count;
}

void RunWriter::start_block(const Record& first, std::size_t record_bytes) {
  std::size_t capacity = std::max(kBlockBytes, record_bytes);
  if (payloads_ == Payloads::kAbsent) {
    block_.first = {std::string(first.key), first.ordinal};
    // That key stays in memory, so it must be a small share of the block.
    capacity = std::max(capacity, 32 * first.key.size());
  }
  buffer_.resize(capacity);
  last_ordinal_ = 0;
}

void RunWriter::finish_block() {
  const Bytes bytes(buffer_.data(), block_.size);
  if (bytes.size() <= resident_bytes_left_) {
    resident_bytes_left_ -= bytes.size();
    block_.resident = std::make_unique_for_overwrite<char[]>(bytes.size());
    put_bytes(block_.resident.get(), bytes);
  } else {
    if (!file_) file_ = temp_.create();
    file_->write(spilled_bytes_, bytes);
    block_.file = file_.get();
    block_.offset = spilled_bytes_;
    spilled_bytes_ += bytes.size();
  }
  run_.push_back(std::exchange(block_, {}));
}

Run RunWriter::finish_run() {
  if (block_.record_count > 0) finish_block();
  return std::exchange(run_, {});
}

[[gnu::flatten]] Run RunWriter::drain(SortBuffer& buffer) {
  buffer.sort();
  for (std::size_t i = 0; i < buffer.size(); ++i) add(buffer.at(i));
  buffer.clear();
  return finish_run();
}

RunReader::RunReader(const Run& run, Payloads payloads, Part part, const Interrupt* interrupt)
    : payloads_(payloads), end_(part.end), interrupt_(interrupt) {
  const auto blocks_before = [&](const Boundary& boundary) {
    const auto found = std::ranges::lower_bound(run, boundary, {}, &Block::first);
    return static_cast<std::size_t>(found - run.begin());
  };
  const std::size_t last = part.end != nullptr ? blocks_before(*part.end) : run.size();
  std::size_t first = part.begin != nullptr ? blocks_before(*part.begin) : 0;
  if (first > 0) --first;
  next_block_ = run.data() + first;
  blocks_left_ = last - first;

  advance();
  while (part.begin != nullptr && !at_end_ && part.begin->is_after(record_)) advance();
}

bool RunReader::load_block() {
  if (blocks_left_ == 0) {
    stop();
    return false;
  }
  if (interrupt_ != nullptr) interrupt_->check();
  const Block& block = *next_block_++;
  --blocks_left_;
  in_ = block.resident.get();
  if (in_ == nullptr) {
    buffer_.resize(block.size);
    if (block.file->read(block.offset, buffer_) != block.size) {
      throw SqlError(SqlState::kIoError, "unexpected end of a sort's temporary file");
    }
    in_ = buffer_.data();
  }
  block_end_ = in_ + block.size;
  record_.ordinal = 0;
  return true;
}

void RunReader::stop() {
  at_end_ = true;
  head_ = UINT64_MAX;
  in_ = block_end_;
}

}  // namespace sw::sorting
