// Reads a range of the tree in either direction. Not thread-safe.
//
// It copies a batch of entries out of one leaf at a time, and finds the next batch from the root,
// by position. So it holds nothing between calls, and no split, merge or reuse of a page can make
// it miss or repeat an entry. Once its buffers have grown, it does not allocate.
#pragma once

#include <string>
#include <vector>

#include "base/byte_buffer.h"
#include "index/index_cursor.h"
#include "index/tree/leaf.h"
#include "index/tree/pages.h"

namespace sw::tree {

class Cursor {
 public:
  Cursor(const Pages& pages, const CursorOptions& options) : pages_(pages), options_(options) {}

  // The keys from `low` up to but excluding `high`.
  void seek(Bytes low, Bytes high);
  void seek_prefix(Bytes prefix);
  // Passes over the entries with a lower TID. Requires: it reads a single key, forward.
  void skip_to(Tid tid);
  // Makes next() return false until the next seek().
  void stop();

  bool next(IndexMatch& match) {
    while (next_ == batch_.size()) {
      if (at_end_) return false;
      read_batch();
    }
    const Found& found = batch_[next_++];
    match = {.root = Tid::unpack(found.tid), .all_visible = found.all_visible};
    return true;
  }

  // Of the last match.
  Bytes key() const { return key_of(batch_[next_ - 1]); }
  // Removes the last match, unless its leaf is busy or has changed: its TID might by then belong to
  // a new row with the same key.
  void remove_last();

 private:
  struct Found {
    PackedTid tid;
    std::uint32_t key_offset;
    std::uint16_t key_bytes;
    bool all_visible;
  };

  Bytes key_of(const Found& found) const {
    return {keys_.bytes().data() + found.key_offset, found.key_bytes};
  }
  Position position_of(const Found& found) const { return {key_of(found), found.tid}; }

  void start();
  void read_batch();
  void read_forward(const Leaf& leaf, std::optional<std::size_t> likely_slot, const Fence& upper);
  void read_backward(const Leaf& leaf, const Fence& lower);
  Bytes copy_key(const Leaf& leaf, const LeafEntry& entry);
  void copy_tids(Bytes key, Bytes tids, PackedTid from, PackedTid to);
  bool batch_is_full() const;

  const Pages& pages_;
  CursorOptions options_;
  // What is still to be read: from `low_` up to but excluding `high_`.
  OwnedPosition low_;
  OwnedPosition high_;
  bool at_end_ = true;
  ReadAheadGauge gauge_;

  std::vector<Found> batch_;
  ByteBuffer keys_;
  std::size_t next_ = 0;
  std::size_t batch_limit_ = 0;
  PageNo batch_page_ = kNoPage;
  Lsn batch_lsn_ = Lsn::kNone;
};

}  // namespace sw::tree
