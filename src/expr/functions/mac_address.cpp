#include "types/scalar/mac_address.h"

#include <functional>

#include "expr/function_family.h"
#include "types/scalar/unsigned_word.h"

namespace sw {
namespace {

std::uint64_t all_address_bits(const Call& call) {
  return UINT64_MAX >> (64 - 8 * call.type(0).length());
}

template <typename Combine>
Value combine_addresses(const Call& call) {
  return from_unsigned_word(Combine()(as_unsigned_word(call[0]), as_unsigned_word(call[1])));
}

Value invert_address(const Call& call) {
  return from_unsigned_word(as_unsigned_word(call[0]) ^ all_address_bits(call));
}

// Its first three bytes name the manufacturer.
Value manufacturer_prefix(const Call& call) {
  return from_unsigned_word(as_unsigned_word(call[0]) & ~(all_address_bits(call) >> 24));
}

Value narrow_mac_address(const Call& call) {
  const std::uint64_t wide = as_unsigned_word(call[0]);
  const std::uint64_t narrow = (wide >> 40) << 24 | (wide & 0xFFFFFF);
  if (widen_mac_address(narrow) == wide) return from_unsigned_word(narrow);
  throw SqlError(SqlState::kNumericValueOutOfRange,
                 "macaddr8 data out of range to convert to macaddr")
      .hint("Only an address whose fourth and fifth bytes are FF and FE can be converted.");
}

}  // namespace

void add_mac_address_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"macaddr", "macaddr8"}) {
    registry.add(fmt::format("&({0}, {0}) -> {0}", type), combine_addresses<std::bit_and<>>);
    registry.add(fmt::format("|({0}, {0}) -> {0}", type), combine_addresses<std::bit_or<>>);
    registry.add(fmt::format("~({0}) -> {0}", type), invert_address);
    registry.add(fmt::format("trunc({0}) -> {0}", type), manufacturer_prefix);
  }
  registry.add("macaddr(macaddr8) -> macaddr", narrow_mac_address);
  registry.add("macaddr8(macaddr) -> macaddr8", [](const Call& call) {
    return from_unsigned_word(widen_mac_address(as_unsigned_word(call[0])));
  });
  registry.add("macaddr8_set7bit(macaddr8) -> macaddr8", [](const Call& call) {
    return from_unsigned_word(as_unsigned_word(call[0]) | std::uint64_t{2} << 56);
  });
}

}  // namespace sw
