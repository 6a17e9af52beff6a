#include "types/network_address.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <tuple>

#include <arpa/inet.h>

#include "types/conversion.h"
#include "types/ordering.h"
#include "types/type_family.h"

namespace sw {
namespace {

NetworkAddress read_stored_address(ByteReader& in) {
  NetworkAddress address{in.fixed<std::uint8_t>(), in.fixed<std::uint8_t>()};
  if (address.size > address.bytes.size()) throw corrupted("invalid network address");
  in.bytes(address.size).copy(address.bytes.data(), address.size);
  return address;
}

// Reads one to four decimal octets, and says how many. Zero if the text is anything else.
int parse_octets(std::string_view text, NetworkAddress& address) {
  for (int count = 0; count < 4;) {
    const std::string_view digits = take_while(text, is_digit);
    std::uint8_t octet = 0;
    if (std::from_chars(digits.begin(), digits.end(), octet).ec != std::errc()) return 0;
    address.bytes[count++] = static_cast<char>(octet);
    if (text.empty()) return count;
    if (!take_char(text, '.')) return 0;
  }
  return 0;
}

// What the first octet implied before there were prefixes, widened to cover the octets given.
int classful_prefix(std::uint8_t first_octet, int octet_count) {
  if (first_octet >= 240) return 32;
  if (first_octet == 224 && octet_count == 1) return 4;
  int class_octets = 1;
  if (first_octet >= 128 && first_octet < 224) class_octets = first_octet < 192 ? 2 : 3;
  return 8 * std::max(class_octets, octet_count);
}

// IPv4 may leave out trailing octets: for inet those past a given prefix, and for cidr any.
std::optional<NetworkAddress> parse_network_address(std::string_view text, bool is_cidr) {
  const std::string host(take_while(text, [](char c) { return c != '/'; }));
  const bool is_v6 = host.find(':') != std::string::npos;
  NetworkAddress address{.size = static_cast<std::uint8_t>(is_v6 ? 16 : 4)};
  address.prefix = static_cast<std::uint8_t>(address.max_prefix());
  const bool has_prefix = take_char(text, '/');
  if (has_prefix) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), address.prefix);
    if (error != std::errc() || end != text.end() || address.prefix > address.max_prefix())
      return std::nullopt;
  }
  if (is_v6) {
    if (inet_pton(AF_INET6, host.c_str(), address.bytes.data()) != 1) return std::nullopt;
    return address;
  }
  const int octet_count = parse_octets(host, address);
  if (octet_count == 0 || (!is_cidr && address.prefix / 8 > octet_count)) return std::nullopt;
  if (is_cidr && !has_prefix) {
    const auto first_octet = static_cast<std::uint8_t>(address.bytes[0]);
    address.prefix = static_cast<std::uint8_t>(classful_prefix(first_octet, octet_count));
  }
  return address;
}

class NetworkType final : public Type {
 public:
  NetworkType(Oid oid, const char* name)
      : Type({.oid = oid,
              .name = name,
              .category = TypeCategory::kNetwork,
              .is_preferred = oid == type_oid::kInet}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    const std::optional<NetworkAddress> address = parse_network_address(text, is_cidr());
    if (!address) throw invalid_input(name(), text);
    if (!accepts(*address)) {
      throw SqlError(SqlState::kInvalidTextRepresentation,
                     fmt::format("invalid cidr value: \"{}\"", text))
          .detail("Value has bits set to right of mask.");
    }
    return address->to_value(arena);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    const NetworkAddress address = NetworkAddress::from_value(value);
    out += address.host_text();
    if (is_cidr() || address.prefix != address.max_prefix())
      out += fmt::format("/{}", address.prefix);
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    const auto family = in.read<char>();
    NetworkAddress address{.prefix = in.read<std::uint8_t>()};
    in.read<char>();  // Whether the sender called it a cidr.
    address.size = in.read<std::uint8_t>();
    const bool is_known =
        (family == kWireV4 && address.size == 4) || (family == kWireV6 && address.size == 16);
    if (!is_known || address.prefix > address.max_prefix()) throw invalid_binary();
    in.bytes(address.size).copy(address.bytes.data(), address.size);
    in.finish();
    if (!accepts(address)) throw invalid_binary();
    return address.to_value(arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const NetworkAddress address = NetworkAddress::from_value(value);
    out.push_back(address.size == 4 ? kWireV4 : kWireV6);
    out.push_back(static_cast<char>(address.prefix));
    out.push_back(is_cidr() ? 1 : 0);
    ByteWriter(out).sized(address.address());
  }

  bool is_ordered() const override { return true; }
  int compare(Value left, Value right) const override {
    const auto rank = [](Value value) {
      const NetworkAddress address = NetworkAddress::from_value(value);
      return std::tuple(address.size, std::string(address.network().address()), address.prefix,
                        value.as_bytes());
    };
    return three_way(rank(left), rank(right));
  }
  // The family and the network, then the stored form.
  void append_key(Value value, std::string& out) const override {
    ByteWriter(out).sized(NetworkAddress::from_value(value).network().address());
    out += value.as_bytes();
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    ByteReader in(key);
    in.sized();
    const NetworkAddress address = read_stored_address(in);
    key = in.rest();
    return address.to_value(arena);
  }
  Oid key_family() const override { return type_oid::kInet; }

 private:
  static constexpr char kWireV4 = 2;
  static constexpr char kWireV6 = 3;

  bool is_cidr() const { return oid() == type_oid::kCidr; }
  bool accepts(const NetworkAddress& address) const {
    return !is_cidr() || address.network().bytes == address.bytes;
  }
};

}  // namespace

NetworkAddress NetworkAddress::from_value(Value value) {
  ByteReader in(value.as_bytes());
  return read_stored_address(in);
}

Value NetworkAddress::to_value(Arena& arena) const {
  return Value::from_bytes(
      arena.copy({reinterpret_cast<const char*>(this), std::size_t{2} + size}));
}

NetworkAddress NetworkAddress::masked(int count) const {
  NetworkAddress result = *this;
  for (char& byte : result.bytes) {
    byte = static_cast<char>(byte & (0xFF00 >> std::clamp(count, 0, 8)));
    count -= 8;
  }
  return result;
}

bool NetworkAddress::contains(const NetworkAddress& other) const {
  return prefix <= other.prefix && network().address() == other.masked(prefix).address();
}

std::string NetworkAddress::host_text() const {
  char text[INET6_ADDRSTRLEN];
  return inet_ntop(size == 4 ? AF_INET : AF_INET6, bytes.data(), text, sizeof text);
}

void add_network_types(TypeList& types) {
  types.add(std::make_unique<NetworkType>(type_oid::kInet, "inet"), 1041);
  types.add(std::make_unique<NetworkType>(type_oid::kCidr, "cidr"), 651);
}

}  // namespace sw
