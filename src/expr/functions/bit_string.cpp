#include "types/scalar/bit_string.h"

#include <bit>
#include <functional>

#include "expr/aggregates/accumulator.h"
#include "expr/function_family.h"
#include "expr/functions/string_slicing.h"
#include "types/scalar/integer.h"

namespace sw {
namespace {

template <typename Combine>
Value combine_bit_strings(Value left_value, Value right_value, Arena& arena) {
  const BitString left(left_value);
  const BitString right(right_value);
  if (left.size() != right.size()) {
    std::string_view verb = std::is_same_v<Combine, std::bit_and<>> ? "AND" : "OR";
    if (std::is_same_v<Combine, std::bit_xor<>>) verb = "XOR";
    throw SqlError(kStringDataLengthMismatch,
                   fmt::format("cannot {} bit strings of different sizes", verb));
  }
  BitStringBuilder result;
  for (std::size_t at = 0; at < left.size(); at += 8) {
    result.add_byte(Combine()(left.byte_at(at), right.byte_at(at)),
                    std::min<std::size_t>(left.size() - at, 8));
  }
  return result.finish(arena);
}

template <typename Combine>
struct BitStringFold {
  void add(const AggregateInput& input) {
    Value next = input.args[0];
    if (!bits.get().is_null()) {
      next = combine_bit_strings<Combine>(bits.get(), next, *input.context.arena);
    }
    bits.set(next, input.memory);
  }
  Value finish(AggregateTypes, EvalContext&) const { return bits.get(); }

  KeptValue bits;
};

template <typename Combine>
void add_bitwise_operation(FunctionRegistry& registry, const std::string& symbol,
                           const std::string& aggregate) {
  registry.add(symbol + "(bit, bit) -> bit", [](const Call& call) {
    return combine_bit_strings<Combine>(call[0], call[1], call.arena());
  });
  registry.add_aggregate(aggregate + "(bit) -> bit", aggregate_of<BitStringFold<Combine>>);
}

Value invert_bits(const Call& call) {
  const std::size_t size = BitString(call[0]).size();
  const Value ones = BitStringBuilder().add_repeated(true, size).finish(call.arena());
  return combine_bit_strings<std::bit_xor<>>(call[0], ones, call.arena());
}

// kSign is -1 for a shift to the right. The length stays as it is.
template <int kSign>
Value shift_bits(const Call& call) {
  const BitString bits(call[0]);
  const std::int64_t leftward = kSign * call.integer(1);
  const std::size_t count = std::min(static_cast<std::size_t>(std::abs(leftward)), bits.size());
  BitStringBuilder result;
  if (leftward >= 0) return result.add(bits, count, bits.size()).finish(call.arena());
  return result.add_repeated(false, count).add(bits, 0, bits.size() - count).finish(call.arena());
}

// Adds as much of that part as `bits` has.
void add_bit_range(BitString bits, SubstringRange range, BitStringBuilder& out) {
  if (range.skipped >= bits.size()) return;
  out.add(bits, range.skipped, std::min(range.length, bits.size() - range.skipped));
}

Value bit_substring(const Call& call) {
  BitStringBuilder result;
  add_bit_range(BitString(call[0]), substring_range(call), result);
  return result.finish(call.arena());
}

Value overlay_bits(const Call& call) {
  const BitString bits(call[0]);
  const BitString placed(call[1]);
  const std::int64_t start = call.integer(2);
  if (start <= 0) {
    throw SqlError(SqlState::kSubstringError, "negative substring length not allowed");
  }
  const std::int64_t length =
      call.args.size() == 4 ? call.integer(3) : static_cast<std::int64_t>(placed.size());
  const std::int32_t resumption = std::max(narrow_integer<std::int32_t>(start + length), 1);
  BitStringBuilder result;
  add_bit_range(bits, {0, static_cast<std::size_t>(start - 1)}, result);
  result.add(placed);
  add_bit_range(bits, {static_cast<std::size_t>(resumption - 1), bits.size()}, result);
  return result.finish(call.arena());
}

Value position_of_bits(const Call& call) {
  const std::string digits = BitString(call[0]).digits();
  const std::size_t found = find_bytes(digits, BitString(call[1]).digits());
  const bool is_found = !digits.empty() && found != Bytes::npos;
  return Value::from_int(is_found ? static_cast<std::int64_t>(found) + 1 : 0);
}

std::size_t bit_index_argument(const Call& call) {
  const auto size = static_cast<std::int64_t>(BitString(call[0]).size());
  const std::int64_t index = call.integer(1);
  if (index >= 0 && index < size) return static_cast<std::size_t>(index);
  throw SqlError(SqlState::kArraySubscriptError,
                 fmt::format("bit index {} out of valid range (0..{})", index, size - 1));
}

Value replace_one_bit(const Call& call) {
  const BitString bits(call[0]);
  const std::size_t index = bit_index_argument(call);
  if (call.integer(2) != 0 && call.integer(2) != 1) {
    throw SqlError(SqlState::kInvalidParameterValue, "new bit must be 0 or 1");
  }
  BitStringBuilder result;
  result.add(bits, 0, index).add_repeated(call[2].is_true(), 1);
  return result.add(bits, index + 1, bits.size() - index - 1).finish(call.arena());
}

Value count_set_bits(const Call& call) {
  std::int64_t count = 0;
  for (const char byte : BitString(call[0]).bytes()) {
    count += std::popcount(static_cast<unsigned char>(byte));
  }
  return Value::from_int(count);
}

// The lowest bits, as many as the modifier of the result says. The sign fills what is left over.
Value integer_to_bits(const Call& call) {
  const std::int32_t length = std::max(call.expr.type.modifier, 1);
  const std::int64_t number = call.integer(0);
  BitStringBuilder result;
  result.add_repeated(number < 0, static_cast<std::size_t>(std::max(length - 64, 0)));
  for (int place = std::min(length, 64) - 1; place >= 0; --place) {
    result.add_repeated((number >> place & 1) != 0, 1);
  }
  return result.finish(call.arena());
}

template <typename T>
Value bits_to_integer(const Call& call) {
  const BitString bits(call[0]);
  if (bits.size() > 8 * sizeof(T)) throw_integer_out_of_range(sizeof(T));
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < bits.size(); ++i) number = number << 1 | (bits[i] ? 1U : 0U);
  return Value::from_int(static_cast<T>(number));
}

}  // namespace

void add_bit_string_functions(FunctionRegistry& registry) {
  add_bitwise_operation<std::bit_and<>>(registry, "&", "bit_and");
  add_bitwise_operation<std::bit_or<>>(registry, "|", "bit_or");
  add_bitwise_operation<std::bit_xor<>>(registry, "#", "bit_xor");
  registry.add("~(bit) -> bit", invert_bits);
  registry.add("<<(bit, int4) -> bit", shift_bits<1>);
  registry.add(">>(bit, int4) -> bit", shift_bits<-1>);
  registry.add("||(varbit, varbit) -> varbit", [](const Call& call) {
    return BitStringBuilder().add(BitString(call[0])).add(BitString(call[1])).finish(call.arena());
  });

  for (const std::string name : {"length", "bit_length"}) {
    registry.add(name + "(bit) -> int4", [](const Call& call) {
      return Value::from_int(static_cast<std::int64_t>(BitString(call[0]).size()));
    });
  }
  registry.add("octet_length(bit) -> int4", [](const Call& call) {
    return Value::from_int(std::ssize(BitString(call[0]).bytes()));
  });
  registry.add("bit_count(bit) -> int8", count_set_bits);
  registry.add("substring(bit, int4) -> bit", bit_substring);
  registry.add("substring(bit, int4, int4) -> bit", bit_substring);
  registry.add("overlay(bit, bit, int4) -> bit", overlay_bits);
  registry.add("overlay(bit, bit, int4, int4) -> bit", overlay_bits);
  registry.add("position(bit, bit) -> int4", position_of_bits);
  registry.add("get_bit(bit, int4) -> int4", [](const Call& call) {
    return Value::from_bool(BitString(call[0])[bit_index_argument(call)]);
  });
  registry.add("set_bit(bit, int4, int4) -> bit", replace_one_bit);

  registry.add("bit(int4) -> bit", integer_to_bits);
  registry.add("bit(int8) -> bit", integer_to_bits);
  registry.add("int4(bit) -> int4", bits_to_integer<std::int32_t>);
  registry.add("int8(bit) -> int8", bits_to_integer<std::int64_t>);
}

}  // namespace sw
