// What an inner node says of all the entries below one of its children.
//
// Besides the keys it bounds their TIDs. That tells apart the many leaves of a repeated key, so an
// insert goes to the one whose posting lists it fits.
#pragma once

#include <algorithm>
#include <string>

#include "index/gist/node.h"

namespace sw::gist {

struct TidRange {
  PackedTid first = 0;
  PackedTid last = 0;

  bool includes(TidRange other) const { return first <= other.first && other.last <= last; }
  TidRange united_with(TidRange other) const {
    return {std::min(first, other.first), std::max(last, other.last)};
  }
  PackedTid width() const { return last - first; }
};

struct Cover {
  // Columns::cover_of() gives their form.
  std::string keys;
  TidRange tids;
};

// An entry of an inner node. It borrows its keys.
struct Downlink {
  Bytes keys;
  TidRange tids;
  PageNo child = kNoPage;

  static Downlink read(Entry entry) {
    const char* in = entry.payload.data() + sizeof(PageNo);
    const PackedTid first = take_varint(in);
    return {entry.key, {first, first + take_varint(in)}, load<PageNo>(entry.payload.data())};
  }
  static Downlink to(PageNo child, const Cover& cover) { return {cover.keys, cover.tids, child}; }

  Cover cover() const { return {std::string(keys), tids}; }
  std::string encode() const {
    std::string payload;
    ByteWriter out(payload);
    out.fixed(child);
    out.varint(tids.first);
    out.varint(tids.width());
    std::string entry;
    Entry{keys, payload}.append_to(entry);
    return entry;
  }
};

}  // namespace sw::gist
