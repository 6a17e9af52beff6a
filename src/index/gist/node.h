// A page of the tree: a header, and then entries, in no order and with no gaps.
//
// An entry is two byte strings, each after its length. In a leaf they are a key and its posting
// list (index/tree/posting_list.h). In an inner node they are the two halves of a Downlink.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/varint.h"
#include "index/tree/node.h"
#include "index/tree/position.h"

namespace sw::gist {

using tree::kMetaPage;
using tree::kRootPage;
using tree::PackedTid;
using tree::PageBuffer;

inline constexpr std::uint8_t kLayoutVersion = 1;

// Counts the splits of one tree.
using SplitNumber = std::uint64_t;

struct NodeHeader {
  // The last split of this node. It moved entries to `right`, which took over both fields.
  SplitNumber last_split = 0;
  // No child had split later than this when the node last changed.
  SplitNumber last_child_split = 0;
  PageNo right = kNoPage;
  // In a free page, which has no entries and keeps the fields above for cursors that still come by.
  PageNo next_free = kNoPage;
  std::uint16_t used_bytes = 0;
  // Zero in a leaf.
  std::uint8_t level = 0;
  std::uint8_t is_free = 0;
  std::uint32_t spare = 0;
};
static_assert(sizeof(NodeHeader) == 32);

inline constexpr std::size_t kEntriesOffset = kPageHeaderBytes + sizeof(NodeHeader);
inline constexpr std::size_t kNodeCapacity = kPageBytes - kEntriesOffset;

// The contents of kMetaPage.
struct Meta {
  SplitNumber last_split = 0;
  PageNo first_free = kNoPage;
  // Pages from here on were never part of the tree. A crash can leave some in the file.
  PageNo first_unused = kRootPage + 1;

  static Meta read(const char* page) { return load<Meta>(page + kPageHeaderBytes); }
  void write(char* page) const {
    format_page(page, PageKind::kGistMeta, kLayoutVersion);
    store(page + kPageHeaderBytes, *this);
  }
};

// What ByteWriter::sized() wrote, unchecked.
inline Bytes take_sized(const char*& in) {
  const std::size_t size = take_varint(in);
  in += size;
  return {in - size, size};
}

struct Entry {
  Bytes key;
  Bytes payload;

  std::size_t stored_bytes() const {
    return varint_bytes(key.size()) + key.size() + varint_bytes(payload.size()) + payload.size();
  }
  // Returns the end of what it wrote.
  char* write(char* to) const {
    to = put_bytes(put_varint(to, key.size()), key);
    return put_bytes(put_varint(to, payload.size()), payload);
  }
  void append_to(std::string& out) const {
    const std::size_t start = out.size();
    out.resize(start + stored_bytes());
    write(out.data() + start);
  }
};

// Entries back to back, to be read by a range-based for.
class Entries {
 public:
  class Iterator {
   public:
    explicit Iterator(const char* at) : at_(at) {}

    Entry operator*() const {
      const char* in = at_;
      const Bytes key = take_sized(in);
      return {key, take_sized(in)};
    }
    Iterator& operator++() {
      take_sized(at_);
      take_sized(at_);
      return *this;
    }
    bool operator!=(const Iterator& end) const { return at_ < end.at_; }

   private:
    const char* at_;
  };

  explicit Entries(Bytes bytes) : bytes_(bytes) {}

  Bytes bytes() const { return bytes_; }
  Iterator begin() const { return Iterator(bytes_.data()); }
  Iterator end() const { return Iterator(bytes_.data() + bytes_.size()); }

 private:
  Bytes bytes_;
};

// A read-only view. It reads the header once, so make a new one after changing the page.
class Node {
 public:
  explicit Node(const char* page)
      : page_(page), header_(load<NodeHeader>(page + kPageHeaderBytes)) {}

  // Makes `page` a node with these entries, whatever the header says of their size.
  static void write(char* page, NodeHeader header, Bytes entries) {
    format_page(page, PageKind::kGist, kLayoutVersion);
    header.used_bytes = static_cast<std::uint16_t>(entries.size());
    store(page + kPageHeaderBytes, header);
    put_bytes(page + kEntriesOffset, entries);
  }

  const NodeHeader& header() const { return header_; }
  int level() const { return header_.level; }
  bool is_leaf() const { return header_.level == 0; }
  std::size_t used_bytes() const { return header_.used_bytes; }
  std::size_t free_bytes() const { return kNodeCapacity - used_bytes(); }
  Entries entries() const { return Entries({page_ + kEntriesOffset, used_bytes()}); }
  // Of one of its own entries, from the start of the first.
  std::size_t offset_of(Entry entry) const {
    const char* start = entry.key.data() - varint_bytes(entry.key.size());
    return static_cast<std::size_t>(start - (page_ + kEntriesOffset));
  }

  // Where more of the node's entries are, for one who came by way of a parent that knew the splits
  // up to `known`. Otherwise kNoPage.
  PageNo continuation(SplitNumber known) const {
    return header_.last_split > known ? header_.right : kNoPage;
  }

 private:
  const char* page_;
  NodeHeader header_;
};

}  // namespace sw::gist
