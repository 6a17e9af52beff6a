// The parts that aggregates are made of.
//
// An accumulator is a struct that starts as all zeros, with these members:
//   void add(const AggregateInput& input);
//   Value finish(AggregateTypes types, EvalContext& context) const;
// It is not given rows whose first argument is NULL, unless it declares kSeesNulls.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "expr/aggregate.h"
#include "types/conversion.h"

namespace sw {

using AggregateTypes = std::span<const Type* const>;

struct AggregateInput {
  Row args;
  AggregateTypes types;
  Arena& memory;
  EvalContext& context;
};

template <typename Accumulator>
class AccumulatorAggregate final : public Aggregate {
  static_assert(std::is_trivially_copyable_v<Accumulator> && alignof(Accumulator) <= 8);

 public:
  explicit AccumulatorAggregate(AggregateTypes types) : types_(types.begin(), types.end()) {}

  std::size_t state_size() const override { return (sizeof(Accumulator) + 7) / 8 * 8; }

  void add(char* state, Row args, Arena& memory, EvalContext& context) const override {
    if constexpr (!requires { Accumulator::kSeesNulls; }) {
      if (args[0].is_null()) return;
    }
    reinterpret_cast<Accumulator*>(state)->add({args, types_, memory, context});
  }

  Value finish(const char* state, EvalContext& context) const override {
    return reinterpret_cast<const Accumulator*>(state)->finish(types_, context);
  }

 private:
  std::vector<const Type*> types_;
};

// An AggregateFactory.
template <typename Accumulator>
std::unique_ptr<Aggregate> aggregate_of(AggregateTypes types) {
  return std::make_unique<AccumulatorAggregate<Accumulator>>(types);
}

// Bytes that grow in an arena. Doubling keeps the space abandoned below the space in use.
class ArenaBuffer {
 public:
  Bytes bytes() const { return {data_, size_}; }
  void clear() { size_ = 0; }

  void append(Bytes more, Arena& memory) {
    const std::size_t needed = size_ + more.size();
    if (needed > capacity_) {
      check_value_size(needed);
      capacity_ = std::max(static_cast<std::uint32_t>(needed), 2 * capacity_);
      char* grown = memory.allocate(capacity_);
      std::ranges::copy(bytes(), grown);
      data_ = grown;
    }
    if (!more.empty()) std::memmove(data_ + size_, more.data(), more.size());
    size_ = static_cast<std::uint32_t>(needed);
  }

 private:
  char* data_;
  std::uint32_t size_;
  std::uint32_t capacity_;
};

// A value that is replaced again and again, reusing its space. It starts as NULL.
class KeptValue {
 public:
  Value get() const { return value_; }

  void set(Value value, Arena& memory) {
    if (value.has_bytes()) {
      buffer_.clear();
      buffer_.append(value.as_bytes(), memory);
      value = Value::from_bytes(buffer_.bytes());
    }
    value_ = value;
  }

 private:
  Value value_;
  ArenaBuffer buffer_;
};

}  // namespace sw
