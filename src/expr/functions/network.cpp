#include "expr/function_family.h"
#include "types/network_address.h"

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

}  // namespace

void add_network_functions(FunctionRegistry& registry) {
  registry.add(">>(inet, inet) -> bool", network_contains<0, true>);
  registry.add(">>=(inet, inet) -> bool", network_contains<0, false>);
  registry.add("<<(inet, inet) -> bool", network_contains<1, true>);
  registry.add("<<=(inet, inet) -> bool", network_contains<1, false>);
  registry.add("&&(inet, inet) -> bool", networks_overlap);
  registry.add("network(inet) -> cidr", network_part);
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
