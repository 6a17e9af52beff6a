// Arrays of any element type, with up to six dimensions.
//
// Stored form: a byte with the number of dimensions (its high bits are spare), each dimension's
// length and lower bound, then the elements in row-major order. An element is a varint that says
// NULL, inline or how many bytes follow, so an array can be read without knowing its type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "types/type.h"

namespace sw {

inline constexpr std::size_t kMaxArrayDimensions = 6;

struct ArrayDimension {
  std::int32_t length = 0;
  std::int32_t lower = 1;

  std::int32_t upper() const { return lower + (length - 1); }
  bool operator==(const ArrayDimension&) const = default;
};

// The encoding of one element, which records and ranges share. `value` may be NULL.
void append_element(Value value, std::string& out);
Value read_element(ByteReader& in);

// Borrows the array's bytes, as do the elements that it gives.
class ArrayView {
 public:
  class Iterator {
   public:
    Iterator(Bytes elements, std::size_t count) : in_(elements), remaining_(count) { load(); }

    Value operator*() const { return current_; }
    void operator++() {
      --remaining_;
      load();
    }
    bool operator==(std::default_sentinel_t) const { return remaining_ == 0; }

   private:
    void load() {
      if (remaining_ != 0) current_ = read_element(in_);
    }

    ByteReader in_;
    std::size_t remaining_;
    Value current_;
  };

  explicit ArrayView(Value array);

  // An empty array has none.
  std::span<const ArrayDimension> dimensions() const { return {dimensions_, dimension_count_}; }
  std::size_t size() const { return size_; }

  Iterator begin() const { return {elements_, size_}; }
  std::default_sentinel_t end() const { return {}; }
  std::span<Value> to_values(Arena& arena) const;

 private:
  ArrayDimension dimensions_[kMaxArrayDimensions];
  std::size_t dimension_count_ = 0;
  std::size_t size_ = 0;
  Bytes elements_;
};

// Throws 54000 above kMaxArrayDimensions.
void check_array_dimension_count(std::size_t count);

// One dimension that counts from `lower`; int2vector and oidvector count from zero.
Value make_array(Row elements, Arena& arena, std::int32_t lower = 1);
Value make_array(Row elements, std::span<const ArrayDimension> dimensions, Arena& arena);
// Stacks arrays of one shape along a new first dimension. Throws 2202E if their shapes differ.
Value stack_arrays(Row arrays, Arena& arena);

// Makes the type of arrays of `element`, and tells `element` of it.
std::unique_ptr<Type> make_array_type(Oid oid, Type& element);

}  // namespace sw
