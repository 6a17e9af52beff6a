#include <algorithm>
#include <functional>

#include "expr/function_family.h"
#include "types/builtin_types.h"
#include "types/network_address.h"
#include "types/scalar/integer.h"

namespace sw {
namespace {

NetworkAddress address_argument(const Call& call, std::size_t index = 0) {
  return NetworkAddress::from_value(call[index]);
}

template <std::size_t kOuter, bool kStrictly>
Value network_contains(const Call& call) {
  const NetworkAddress outer = address_argument(call, kOuter);
  const NetworkAddress inner = address_argument(call, 1 - kOuter);
  return Value::from_bool(outer.contains(inner) && (!kStrictly || outer.prefix < inner.prefix));
}

Value networks_overlap(const Call& call) {
  return Value::from_bool(network_contains<0, false>(call).is_true() ||
                          network_contains<1, false>(call).is_true());
}

Value network_part(const Call& call) {
  return address_argument(call).network().to_value(call.arena());
}

Value address_with_prefix(const Call& call) {
  const NetworkAddress address = address_argument(call);
  return call.copy(fmt::format("{}/{}", address.host_text(), address.prefix));
}

// Ones in the bits of the network, or in those of the host.
NetworkAddress address_mask(const NetworkAddress& address, bool of_host) {
  NetworkAddress mask = address;
  mask.bytes.fill('\xFF');
  mask = mask.network();
  if (of_host) {
    for (char& byte : mask.bytes) byte = static_cast<char>(~byte);
  }
  mask.prefix = static_cast<std::uint8_t>(mask.max_prefix());
  return mask;
}

Value broadcast_address(const Call& call) {
  NetworkAddress address = address_argument(call);
  const NetworkAddress host_bits = address_mask(address, true);
  std::ranges::transform(address.bytes, host_bits.bytes, address.bytes.begin(),
                         std::bit_or<char>());
  return address.to_value(call.arena());
}

Value set_masklen(const Call& call) {
  NetworkAddress address = address_argument(call);
  const std::int64_t prefix = call.integer(1) == -1 ? address.max_prefix() : call.integer(1);
  if (prefix < 0 || prefix > address.max_prefix()) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("invalid mask length: {}", prefix));
  }
  address.prefix = static_cast<std::uint8_t>(prefix);
  const bool is_network = call.result_type().oid() == type_oid::kCidr;
  return (is_network ? address.network() : address).to_value(call.arena());
}

// kAddress is the position of the address, and kSign is -1 for subtraction.
template <std::size_t kAddress, int kSign>
Value shift_address(const Call& call) {
  NetworkAddress address = address_argument(call, kAddress);
  Int128 carry = Int128{call.integer(1 - kAddress)} * kSign;
  for (std::size_t i = address.size; i-- > 0; carry >>= 8) {
    carry += static_cast<unsigned char>(address.bytes[i]);
    address.bytes[i] = static_cast<char>(carry & 0xFF);
  }
  if (carry != 0) throw SqlError(SqlState::kNumericValueOutOfRange, "result is out of range");
  return address.to_value(call.arena());
}

Value subtract_addresses(const Call& call) {
  const NetworkAddress left = address_argument(call, 0);
  const NetworkAddress right = address_argument(call, 1);
  if (left.size != right.size) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   "cannot subtract inet values of different sizes");
  }
  std::int64_t difference = 0;
  for (std::size_t i = 0; i < left.size; ++i) {
    const int digit =
        static_cast<unsigned char>(left.bytes[i]) - static_cast<unsigned char>(right.bytes[i]);
    difference = narrow_integer<std::int64_t>(Int128{difference} * 256 + digit);
  }
  return Value::from_int(difference);
}

}  // namespace

void add_network_functions(FunctionRegistry& registry) {
  registry.add(">>(inet, inet) -> bool", network_contains<0, true>);
  registry.add(">>=(inet, inet) -> bool", network_contains<0, false>);
  registry.add("<<(inet, inet) -> bool", network_contains<1, true>);
  registry.add("<<=(inet, inet) -> bool", network_contains<1, false>);
  registry.add("&&(inet, inet) -> bool", networks_overlap);
  registry.add("network(inet) -> cidr", network_part);
  registry.add("broadcast(inet) -> inet", broadcast_address);
  registry.add("netmask(inet) -> inet", [](const Call& call) {
    return address_mask(address_argument(call), false).to_value(call.arena());
  });
  registry.add("hostmask(inet) -> inet", [](const Call& call) {
    return address_mask(address_argument(call), true).to_value(call.arena());
  });
  registry.add("set_masklen(inet, int4) -> inet", set_masklen);
  registry.add("set_masklen(cidr, int4) -> cidr", set_masklen);
  registry.add("+(inet, int8) -> inet", shift_address<0, 1>);
  registry.add("+(int8, inet) -> inet", shift_address<1, 1>);
  registry.add("-(inet, int8) -> inet", shift_address<0, -1>);
  registry.add("-(inet, inet) -> int8", subtract_addresses);
  registry.add("cidr(inet) -> cidr", network_part);
  registry.add("host(inet) -> text",
               [](const Call& call) { return call.copy(address_argument(call).host_text()); });
  registry.add("masklen(inet) -> int4",
               [](const Call& call) { return Value::from_int(address_argument(call).prefix); });
  registry.add("family(inet) -> int4", [](const Call& call) {
    return Value::from_int(address_argument(call).size == 4 ? 4 : 6);
  });
  for (const std::string_view type : {"text", "varchar", "bpchar"}) {
    registry.add(fmt::format("{0}(inet) -> {0}", type), address_with_prefix);
  }
}

}  // namespace sw
