// The stored form of a composite value.
//
// For each attribute number in turn there is a varint, which is zero for NULL and otherwise a tag
// of the field's type, followed by the field as an array holds an element. NULLs at the end are
// left out.
#pragma once

#include <string>

#include "types/composite.h"

namespace sw {

// Both take the attributes in rising order, and may skip some.

class CompositeWriter {
 public:
  void add(ColumnNo number, const Type& type, Value field);
  Value finish(Arena& arena) const { return Value::from_bytes(arena.copy(bytes_)); }

 private:
  std::string bytes_;
  std::size_t count_ = 0;
};

class CompositeReader {
 public:
  explicit CompositeReader(Value composite) : in_(composite.as_bytes()) {}

  // Throws 42804 if the field was written with another type.
  Value read(ColumnNo number, const Type& type);
  Value read(const CompositeAttribute& attribute) {
    return read(attribute.number, *attribute.type.type);
  }

 private:
  ByteReader in_;
  std::size_t count_ = 0;
};

}  // namespace sw
