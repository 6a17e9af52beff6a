// A leaf stores once a prefix that all its keys share. An entry is:
//
//   varint   the length of the rest of the key, times two, plus one if there are several TIDs
//   bytes    the rest of the key
//   2 bytes  the length of the posting list, only if there are several TIDs
//   bytes    the posting list
//
// Several entries may have the same key; their TIDs then ascend from one entry to the next.
#pragma once

#include <optional>
#include <string>

#include "index/tree/node.h"
#include "index/tree/posting_list.h"

namespace sw::tree {

struct LeafEntry {
  Bytes suffix;
  Bytes tids;

  static LeafEntry read(const char* in) {
    const std::size_t code = take_varint(in);
    const Bytes suffix(in, code >> 1);
    in += suffix.size();
    if ((code & 1) != 0) return {suffix, Bytes(in + 2, load<std::uint16_t>(in))};
    return {suffix, Bytes(in, first_varint_bytes(in))};
  }

  void write(char* out) const {
    const bool several = is_list();
    out = put_bytes(put_varint(out, 2 * suffix.size() + (several ? 1 : 0)), suffix);
    if (several) {
      store(out, static_cast<std::uint16_t>(tids.size()));
      out += 2;
    }
    put_bytes(out, tids);
  }

  bool is_list() const { return first_varint_bytes(tids.data()) < tids.size(); }
  std::size_t stored_bytes() const {
    return varint_bytes(2 * suffix.size()) + suffix.size() + (is_list() ? 2 : 0) + tids.size();
  }

 private:
  static std::size_t first_varint_bytes(const char* in) {
    std::size_t size = 1;
    while ((in[size - 1] & 0x80) != 0) ++size;
    return size;
  }
};

// The same for an entry with one TID, which spares its writer the making of a posting list.
struct SingleEntry {
  Bytes suffix;
  PackedTid tid;

  void write(char* out) const {
    put_varint(put_bytes(put_varint(out, 2 * suffix.size()), suffix), tid);
  }
  std::size_t stored_bytes() const {
    return varint_bytes(2 * suffix.size()) + suffix.size() + varint_bytes(tid);
  }
};

class Leaf : public Node {
 public:
  using Node::Node;

  Bytes prefix() const { return {page_ + kPageBytes - header_.prefix_bytes, header_.prefix_bytes}; }
  LeafEntry entry(std::size_t slot) const { return LeafEntry::read(page_ + offset_of(slot)); }
  // The entry as the page has it.
  Bytes stored(std::size_t slot) const { return stored(slot, entry(slot)); }
  Bytes stored(std::size_t slot, const LeafEntry& its_entry) const {
    return {page_ + offset_of(slot), its_entry.tids.data() + its_entry.tids.size()};
  }
  std::string key(std::size_t slot) const;
  bool has_key(std::size_t slot, Bytes key) const;
  bool shares_prefix(Bytes key) const { return has_prefix(key, prefix()); }

  // What compares with the entries' suffixes as `key` does with their keys.
  Bytes as_suffix(Bytes key) const {
    if (shares_prefix(key)) return key.substr(header_.prefix_bytes);
    return compare_keys(key, prefix()) < 0 ? Bytes() : key_after_all();
  }

  // The number of entries whose first TID is before `position`.
  std::size_t count_before(Position position, std::optional<std::size_t> likely_slot = {}) const;
  // The slot whose posting list has this very entry.
  std::optional<std::size_t> find(Position wanted) const;

  // Whether `key` can be inserted with any TID as the page stands.
  bool has_room_for(Bytes key) const {
    return shares_prefix(key) && free_bytes() >= key.size() - header_.prefix_bytes + kWorstOverhead;
  }
  // Whether it could, leaving `spare_bytes`, once the prefix is cut to what `key` shares.
  bool can_hold(Bytes key, std::size_t spare_bytes) const;

 private:
  // At worst a TID lands in a full list, which is cut in two: that takes a second entry, with a
  // first TID written in full.
  static constexpr std::size_t kWorstOverhead = kSlotBytes + 2 + 2 + 2 * kMaxTidVarintBytes;
};

}  // namespace sw::tree
