// Functions on bytes: slicing, encodings and digests.
#include <bit>
#include <bitset>
#include <optional>

#include <openssl/evp.h>

#include "expr/function_family.h"
#include "expr/functions/string_slicing.h"
#include "types/encoding.h"
#include "types/scalar/bytea.h"
#include "types/scalar/integer.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

Value byte_length(const Call& call) { return Value::from_int(std::ssize(call.bytes(0))); }

Value bytea_substring(const Call& call) {
  const auto [skipped, length] = substring_range(call);
  return Value::from_bytes(call.bytes(0).substr(std::min(skipped, call.bytes(0).size()), length));
}

// The second argument counts units of kBits, which within a byte go from the lowest bit up.
template <int kBits>
struct ByteaUnit {
  explicit ByteaUnit(const Call& call)
      : byte(call.integer(1) / kPerByte), shift(call.integer(1) % kPerByte) {
    const std::int64_t count = std::ssize(call.bytes(0)) * kPerByte;
    if (call.integer(1) >= 0 && call.integer(1) < count) return;
    throw SqlError(SqlState::kArraySubscriptError,
                   fmt::format("index {} out of valid range, 0..{}", call.integer(1), count - 1));
  }

  static Value get(const Call& call) {
    const ByteaUnit unit(call);
    return Value::from_int((call.bytes(0)[unit.byte] >> unit.shift) & kMask);
  }

  static Value set(const Call& call) {
    const ByteaUnit unit(call);
    if (kBits == 1 && (call.integer(2) & ~kMask) != 0) {
      throw SqlError(SqlState::kInvalidParameterValue, "new bit must be 0 or 1");
    }
    std::string bytes(call.bytes(0));
    const std::int64_t others = bytes[unit.byte] & ~(kMask << unit.shift);
    bytes[unit.byte] = static_cast<char>(others | ((call.integer(2) & kMask) << unit.shift));
    return call.copy(bytes);
  }

  static constexpr std::int64_t kPerByte = 8 / kBits;
  static constexpr std::int64_t kMask = (1 << kBits) - 1;
  std::int64_t byte;
  std::int64_t shift;
};

template <bool kLeft, bool kRight>
Value bytea_trim(const Call& call) {
  std::bitset<256> unwanted;
  for (const char byte : call.bytes(1)) unwanted.set(static_cast<unsigned char>(byte));
  const auto is_unwanted = [&](char byte) {
    return unwanted.test(static_cast<unsigned char>(byte));
  };
  Bytes bytes = call.bytes(0);
  while (kRight && !bytes.empty() && is_unwanted(bytes.back())) bytes.remove_suffix(1);
  while (kLeft && !bytes.empty() && is_unwanted(bytes.front())) bytes.remove_prefix(1);
  return Value::from_bytes(bytes);
}

template <const EVP_MD* (*kAlgorithm)()>
Value digest(const Call& call) {
  // Fetched once: looking the algorithm up costs more than hashing a short string.
  static const EVP_MD* const algorithm =
      EVP_MD_fetch(nullptr, EVP_MD_get0_name(kAlgorithm()), nullptr);
  unsigned char result[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  const Bytes input = call.bytes(0);
  if (algorithm == nullptr ||
      EVP_Digest(input.data(), input.size(), result, &size, algorithm, nullptr) != 1) {
    throw SqlError(SqlState::kInternalError, "could not compute a digest");
  }
  return call.copy({reinterpret_cast<const char*>(result), size});
}

Value md5_in_hex(const Call& call) {
  std::string hex;
  append_hex(digest<EVP_md5>(call).as_bytes(), hex);
  return call.copy(hex);
}

void append_base64(Bytes bytes, std::string& out) {
  constexpr std::size_t kBytesPerLine = 57;
  for (std::size_t start = 0; start < bytes.size(); start += kBytesPerLine) {
    const Bytes line = bytes.substr(start, kBytesPerLine);
    unsigned char encoded[80];
    const int size = EVP_EncodeBlock(encoded, reinterpret_cast<const unsigned char*>(line.data()),
                                     static_cast<int>(line.size()));
    out.append(reinterpret_cast<const char*>(encoded), size);
    if (line.size() == kBytesPerLine) out.push_back('\n');
  }
}

std::string decode_base64(std::string_view text) {
  std::string bytes;
  unsigned bits = 0;
  int count = 0;
  bool is_padding = false;
  for (const char c : text) {
    if (is_space(c)) continue;
    const std::size_t digit = kBase64Digits.find(c);
    is_padding = c == '=' ? count >= 2 : is_padding && count != 0;
    if (is_padding ? c != '=' : digit == std::string_view::npos) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     "invalid symbol found while decoding base64 sequence");
    }
    bits = (bits << 6) | static_cast<unsigned>(digit & 63);
    if (count > 0 && !is_padding) bytes.push_back(static_cast<char>(bits >> (6 - 2 * count)));
    count = (count + 1) % 4;
  }
  if (count != 0) throw SqlError(SqlState::kInvalidParameterValue, "invalid base64 end sequence");
  return bytes;
}

void append_escaped_bytes(Bytes bytes, std::string& out) {
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    if (code == 0 || code >= 0x80) {
      out += fmt::format("\\{:03o}", code);
    } else {
      out.append(byte == '\\' ? 2 : 1, byte);
    }
  }
}

struct ByteEncoding {
  std::string_view name;
  // No fewer characters than this stand for three bytes.
  std::size_t min_triple_size;
  void (*encode)(Bytes, std::string&);
  std::string (*decode)(std::string_view);
};

const ByteEncoding& byte_encoding_named(std::string_view name) {
  static constexpr ByteEncoding kEncodings[] = {
      {"hex", 6, append_hex, decode_hex},
      {"base64", 4, append_base64, decode_base64},
      {"escape", 3, append_escaped_bytes, decode_escapes}};
  for (const ByteEncoding& encoding : kEncodings) {
    if (equals_ignoring_case(name, encoding.name)) return encoding;
  }
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("unrecognized encoding: \"{}\"", name));
}

Value encode_bytea(const Call& call) {
  const ByteEncoding& encoding = byte_encoding_named(call.bytes(1));
  check_value_size(call.bytes(0).size() / 3 * encoding.min_triple_size);
  std::string text;
  encoding.encode(call.bytes(0), text);
  check_value_size(text.size());
  return call.copy(text);
}

Value decode_bytea(const Call& call) {
  return call.copy(byte_encoding_named(call.bytes(1)).decode(call.bytes(0)));
}

// From the encoding that argument number `from` names, if any, to that which number `to` names.
Value convert_encoding(const Call& call, std::optional<std::size_t> from,
                       std::optional<std::size_t> to) {
  const Encoding source = from ? find_encoding(call.bytes(*from)) : Encoding::kUtf8;
  const Encoding target = to ? find_encoding(call.bytes(*to)) : Encoding::kUtf8;
  Bytes text = call.bytes(0);
  // SQL_ASCII gives no meaning to bytes above 127, so nothing converts to it or from it.
  const auto is_raw = [&](std::optional<std::size_t> index) {
    return index && equals_ignoring_case(call.bytes(*index), "sql_ascii");
  };
  if (source == target || is_raw(from) || is_raw(to)) {
    const bool is_utf8 =
        is_raw(to) ? source == Encoding::kUtf8 && !is_raw(from) : target == Encoding::kUtf8;
    if (is_utf8) check_utf8(text);
    if (text.find('\0') != Bytes::npos) {
      throw SqlError(SqlState::kCharacterNotInRepertoire, "invalid byte sequence: 0x00");
    }
    return call[0];
  }
  std::string decoded;
  if (source != Encoding::kUtf8) {
    convert_to_utf8(source, text, decoded);
    check_value_size(decoded.size());
    text = decoded;
  }
  check_utf8(text);
  if (target == Encoding::kUtf8) return call.copy(text);
  std::string encoded;
  convert_from_utf8(target, text, encoded);
  return call.copy(encoded);
}

Value count_bits(const Call& call) {
  std::int64_t count = 0;
  for (const char byte : call.bytes(0)) count += std::popcount(static_cast<unsigned char>(byte));
  return Value::from_int(count);
}

}  // namespace

void add_binary_string_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"text", "bpchar", "bytea"}) {
    registry.add(fmt::format("octet_length({}) -> int4", type), byte_length);
  }
  for (const std::string_view type : {"text", "bytea"}) {
    registry.add(fmt::format("md5({}) -> text", type), md5_in_hex);
    registry.add(fmt::format("bit_length({}) -> int4", type), [](const Call& call) {
      return Value::from_int(narrow_integer<std::int32_t>(8 * std::ssize(call.bytes(0))));
    });
  }
  for (const std::string name : {"substr", "substring"}) {
    registry.add(name + "(bytea, int4) -> bytea", bytea_substring);
    registry.add(name + "(bytea, int4, int4) -> bytea", bytea_substring);
  }
  registry.add("||(bytea, bytea) -> bytea", [](const Call& call) {
    return concatenate(call.bytes(0), call.bytes(1), call.arena());
  });
  registry.add("position(bytea, bytea) -> int4", [](const Call& call) {
    return Value::from_int(static_cast<std::int64_t>(find_bytes(call.bytes(0), call.bytes(1)) + 1));
  });
  registry.add("length(bytea) -> int4", byte_length);
  registry.add("get_byte(bytea, int4) -> int4", ByteaUnit<8>::get);
  registry.add("set_byte(bytea, int4, int4) -> bytea", ByteaUnit<8>::set);
  registry.add("get_bit(bytea, int8) -> int4", ByteaUnit<1>::get);
  registry.add("set_bit(bytea, int8, int4) -> bytea", ByteaUnit<1>::set);
  registry.add("btrim(bytea, bytea) -> bytea", bytea_trim<true, true>);
  registry.add("ltrim(bytea, bytea) -> bytea", bytea_trim<true, false>);
  registry.add("rtrim(bytea, bytea) -> bytea", bytea_trim<false, true>);
  registry.add("sha224(bytea) -> bytea", digest<EVP_sha224>);
  registry.add("sha256(bytea) -> bytea", digest<EVP_sha256>);
  registry.add("sha384(bytea) -> bytea", digest<EVP_sha384>);
  registry.add("sha512(bytea) -> bytea", digest<EVP_sha512>);
  registry.add("encode(bytea, text) -> text", encode_bytea);
  registry.add("decode(text, text) -> bytea", decode_bytea);
  registry
      .add("convert_to(text, name) -> bytea",
           [](const Call& call) { return convert_encoding(call, {}, 1); })
      .stable();
  registry
      .add("convert_from(bytea, name) -> text",
           [](const Call& call) { return convert_encoding(call, 1, {}); })
      .stable();
  registry
      .add("convert(bytea, name, name) -> bytea",
           [](const Call& call) { return convert_encoding(call, 1, 2); })
      .stable();
  registry.add("bit_count(bytea) -> int8", count_bits);
}

}  // namespace sw
