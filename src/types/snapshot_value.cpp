// xid8, pg_snapshot and txid_snapshot.
#include "types/snapshot_value.h"

#include <charconv>

#include <fmt/format.h>

#include "types/scalar/unsigned_word.h"
#include "types/type_family.h"

namespace sw {
namespace {

// Read as C reads an integer: 010 is octal, 0x10 is hexadecimal, and a minus wraps around.
class Xid8Type final : public UnsignedWordType {
 public:
  Xid8Type() : UnsignedWordType(type_oid::kXid8, "xid8") {}

  Value parse_text(std::string_view text, const FormatContext&, Arena&) const override {
    std::string_view digits = trim_spaces(text);
    const bool is_negative = take_minus(digits);
    int base = 10;
    if (digits.size() > 1 && take_char(digits, '0')) {
      base = take_char(digits, 'x') || take_char(digits, 'X') ? 16 : 8;
    }
    std::uint64_t id = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), id, base);
    if (error != std::errc() || end != digits.end()) throw invalid_input(name(), text);
    return from_unsigned_word(is_negative ? 0 - id : id);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    out += std::to_string(as_unsigned_word(value));
  }
};

// "10:20:12,15"
class SnapshotType final : public Type {
 public:
  SnapshotType(Oid oid, const char* name) : Type({.oid = oid, .name = name}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    std::string_view rest = text;
    const auto take_id = [&](char ending) {
      skip_spaces(rest);
      const std::string_view digits = take_while(rest, is_digit);
      std::uint64_t id = 0;
      const bool is_number = std::from_chars(digits.begin(), digits.end(), id).ec == std::errc();
      if (!is_number || !(take_char(rest, ending) || (ending == ',' && rest.empty()))) {
        throw invalid_input("pg_snapshot", text);
      }
      return id;
    };
    SnapshotValue snapshot{.xmin = take_id(':'), .xmax = take_id(':')};
    while (!rest.empty()) snapshot.running.push_back(take_id(','));
    if (!normalize(snapshot)) throw invalid_input("pg_snapshot", text);
    return snapshot.to_value(arena);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    const SnapshotValue snapshot = SnapshotValue::from_value(value);
    out += fmt::format("{}:{}:{}", snapshot.xmin, snapshot.xmax, fmt::join(snapshot.running, ","));
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    const auto count = in.read<std::uint32_t>();
    SnapshotValue snapshot{.xmin = in.read<std::uint64_t>(), .xmax = in.read<std::uint64_t>()};
    while (snapshot.running.size() < count) snapshot.running.push_back(in.read<std::uint64_t>());
    in.finish();
    if (!normalize(snapshot)) throw invalid_binary();
    return snapshot.to_value(arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const SnapshotValue snapshot = SnapshotValue::from_value(value);
    append_big_endian(static_cast<std::uint32_t>(snapshot.running.size()), out);
    append_big_endian(snapshot.xmin, out);
    append_big_endian(snapshot.xmax, out);
    for (const std::uint64_t id : snapshot.running) append_big_endian(id, out);
  }

 private:
  // Drops repeated ids. False if the numbers are out of order.
  static bool normalize(SnapshotValue& snapshot) {
    auto& [xmin, xmax, running] = snapshot;
    running.erase(std::unique(running.begin(), running.end()), running.end());
    return xmin > 0 && xmin <= xmax && std::ranges::is_sorted(running) &&
           (running.empty() || (running.front() >= xmin && running.back() < xmax));
  }
};

}  // namespace

SnapshotValue SnapshotValue::from_value(Value value) {
  ByteReader in(value.as_bytes());
  SnapshotValue snapshot{.xmin = in.varint(), .xmax = in.varint()};
  while (!in.at_end()) snapshot.running.push_back(in.varint());
  return snapshot;
}

Value SnapshotValue::to_value(Arena& arena) const {
  std::string stored;
  ByteWriter out(stored);
  out.varint(xmin);
  out.varint(xmax);
  for (const std::uint64_t id : running) out.varint(id);
  return Value::from_bytes(arena.copy(stored));
}

void add_transaction_types(TypeList& types) {
  types.add(std::make_unique<Xid8Type>(), 271);
  types.add(std::make_unique<SnapshotType>(type_oid::kSnapshot, "pg_snapshot"), 5039);
  types.add(std::make_unique<SnapshotType>(type_oid::kTxidSnapshot, "txid_snapshot"), 2949);
}

}  // namespace sw
