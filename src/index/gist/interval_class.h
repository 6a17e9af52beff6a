// What the classes of scalars and of ranges share: a key spans an interval of byte strings, and a
// cover is the interval around some keys. Long bounds are rounded outward, so covers stay small.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "index/gist/node.h"
#include "index/gist/operator_class.h"

namespace sw::gist {

// Both bounds belong to it.
struct ByteInterval {
  Bytes low;
  Bytes high;

  static ByteInterval read(Bytes stored) {
    const char* in = stored.data();
    const Bytes low = take_sized(in);
    return {low, Bytes(in, stored.data() + stored.size())};
  }
  void append_to(std::string& out) const {
    ByteWriter(out).sized(low);
    out.append(high);
  }
};

class IntervalClass : public OperatorClass {
 public:
  explicit IntervalClass(std::size_t bound_bytes) : bound_bytes_(bound_bytes) {}

  void append_cover(std::span<const Bytes> keys, std::string& out) const final;
  void append_union(std::span<const Bytes> covers, std::string& out) const final;
  bool includes(Bytes cover, Bytes other) const final;
  double penalty(Bytes cover, Bytes other) const final;
  void append_split_position(Bytes cover, Bytes whole, std::string& out) const final;

 private:
  // Neither bound starts with 0xFF.
  virtual ByteInterval interval_of(Bytes key) const = 0;

  std::size_t bound_bytes_;
};

}  // namespace sw::gist
