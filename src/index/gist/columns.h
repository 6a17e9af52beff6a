// Applies the operator classes to all the columns of an index at once, and deals with NULLs.
// Immutable.
//
// A key and a cover are each a series of parts, all but the last after their lengths. A key has a
// part for each key column, empty for a NULL, and then one for all the included columns, if any. A
// cover has a part for each key column: a byte for whether there are NULLs, and then the class's
// cover of the other values, if any.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "index/gist/cover.h"
#include "index/gist/operator_class.h"

namespace sw::gist {

struct ColumnCover {
  bool has_nulls = false;
  // Empty if there are only NULLs.
  Bytes values;
};

class Columns {
 public:
  explicit Columns(const IndexShape& shape);

  std::size_t count() const { return classes_.size(); }
  const OperatorClass& class_of(std::size_t column) const { return *classes_[column]; }

  // Replaces `key`. The result may be too long for the tree.
  void encode(Row values, std::string& key) const;
  void decode(Bytes key, std::span<Value> values, Arena& arena) const;
  // Empty for a NULL.
  Bytes key_part(Bytes key, std::size_t column) const { return part(key, column, key_parts_); }
  ColumnCover cover_part(Bytes cover, std::size_t column) const {
    const Bytes bytes = part(cover, column, count());
    return {bytes.front() != 0, bytes.substr(1)};
  }

  // Each is given at least one.
  std::string cover_of(std::span<const Bytes> keys) const;
  std::string union_of(std::span<const Bytes> covers) const;
  // The tightest cover of a node's entries, of which there must be some.
  Cover cover_of(Entries entries, int level) const;

  bool includes(const Downlink& link, const Cover& other) const;
  // As OperatorClass::penalty(), for one column of two covers.
  double penalty(Bytes cover, Bytes other, std::size_t column) const;

  // As in OperatorClass.
  void append_load_position(Bytes key, std::string& out) const;
  bool key_is_its_load_position() const;
  std::string split_position(Bytes cover, Bytes whole) const;

 private:
  static Bytes part(Bytes parts, std::size_t index, std::size_t part_count) {
    const char* in = parts.data();
    for (std::size_t i = 0; i < index; ++i) take_sized(in);
    return index + 1 < part_count ? take_sized(in) : Bytes(in, parts.data() + parts.size());
  }

  using PartReader = ColumnCover (Columns::*)(Bytes, std::size_t) const;
  using Combiner = void (OperatorClass::*)(std::span<const Bytes>, std::string&) const;
  ColumnCover key_as_cover(Bytes key, std::size_t column) const;
  template <PartReader kRead, Combiner kCombine>
  std::string combine(std::span<const Bytes> wholes) const;

  std::vector<std::unique_ptr<OperatorClass>> classes_;
  std::size_t key_parts_;
};

}  // namespace sw::gist
