// The types tsvector and tsquery. Their order is PostgreSQL's, which goes first by size and means
// little. It is defined once, by their keys, in which much is inverted to put the greater first.
#include "base/stack_depth.h"
#include "types/conversion.h"
#include "types/key_parts.h"
#include "types/scalar/string.h"
#include "types/text_search/syntax.h"
#include "types/type_family.h"
#include "types/utf8.h"

namespace sw::fts {
namespace {

template <typename T>
void append_inverted(T number, std::string& out) {
  append_big_endian(static_cast<T>(~number), out);
}

template <typename T>
T take_inverted(Bytes& key) {
  return static_cast<T>(~parse_big_endian<T>(take_key_bytes(key, sizeof(T))));
}

// In the binary forms it ends with a zero byte.
Bytes read_binary_lexeme(BinaryInput& in, Arena& arena) {
  std::string lexeme;
  while (const char byte = in.read<char>()) lexeme.push_back(byte);
  if (lexeme.empty()) throw invalid_binary();
  check_utf8(lexeme);
  return arena.copy(lexeme);
}

class OrderedByKeyType : public TextType {
 public:
  using TextType::TextType;

  int compare(Value left, Value right) const override {
    return left.is_identical_to(right) ? 0 : three_way(key_of(left), key_of(right));
  }
  std::uint64_t hash(Value value) const override {
    return TextType::hash(Value::from_bytes(key_of(value)));
  }
  Oid key_family() const override { return oid(); }

 private:
  std::string key_of(Value value) const {
    std::string key;
    append_key(value, key);
    return key;
  }
};

class TsvectorType final : public OrderedByKeyType {
 public:
  TsvectorType() : OrderedByKeyType({.oid = type_oid::kTsvector, .name = "tsvector"}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    return parse_vector(text, arena);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    append_vector_text(VectorView(value), out);
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    std::vector<Occurrence> occurrences;
    for (auto count = in.read<std::uint32_t>(); count > 0; --count) {
      const Bytes lexeme = read_binary_lexeme(in, arena);
      const auto position_count = in.read<std::uint16_t>();
      if (position_count > kMaxPositionCount) throw invalid_binary();
      occurrences.push_back({lexeme, {}});
      for (int i = 0; i < position_count; ++i) {
        const Position position{in.read<std::uint16_t>()};
        if (position.place() <= occurrences.back().position.place()) throw invalid_binary();
        occurrences.push_back({lexeme, position});
      }
    }
    in.finish();
    return make_vector(std::move(occurrences), arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    const VectorView vector(value);
    append_big_endian(static_cast<std::uint32_t>(vector.size()), out);
    for (const VectorEntry entry : vector.entries()) {
      out.append(entry.lexeme).push_back('\0');
      append_big_endian(static_cast<std::uint16_t>(entry.position_count()), out);
      for (const Position position : entry.positions()) append_big_endian(position.bits, out);
    }
  }

  void append_key(Value value, std::string& out) const override {
    const VectorView vector(value);
    append_big_endian(static_cast<std::uint32_t>(4 * vector.size() + content_bytes(vector)), out);
    append_big_endian(static_cast<std::uint32_t>(vector.size()), out);
    for (const VectorEntry entry : vector.entries()) {
      out.push_back(entry.position_count() == 0 ? 1 : 0);
      append_text_key(entry.lexeme, out);
      append_inverted(static_cast<std::uint16_t>(entry.position_count()), out);
      for (const Position position : entry.positions()) {
        append_inverted(static_cast<std::uint16_t>(position.place() << 2 | position.weight()), out);
      }
    }
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    take_key_bytes(key, sizeof(std::uint32_t));
    VectorWriter writer;
    for (auto count = ~take_inverted<std::uint32_t>(key); count > 0; --count) {
      take_key_byte(key);
      writer.add_lexeme(read_text_key(key));
      for (int left = take_inverted<std::uint16_t>(key); left > 0; --left) {
        const int bits = take_inverted<std::uint16_t>(key);
        writer.add_position(Position::at(bits >> 2, bits & 3));
      }
    }
    return writer.finish(arena);
  }
};

// As in PostgreSQL, queries that differ only in weights and prefixes are equal.
class TsqueryType final : public OrderedByKeyType {
 public:
  TsqueryType() : OrderedByKeyType({.oid = type_oid::kTsquery, .name = "tsquery"}) {}

  Value parse_text(std::string_view text, const FormatContext&, Arena& arena) const override {
    const auto keep = [&](const QueryNode& operand) {
      return QueryPart{make_node(operand, arena)};
    };
    return make_query(parse_query(text, keep, arena), arena);
  }
  void append_text(Value value, const FormatContext&, std::string& out) const override {
    Arena arena;
    append_query_text(read_query(value, arena), out);
  }

  Value parse_binary(Bytes bytes, const FormatContext&, Arena& arena) const override {
    BinaryInput in(bytes);
    const auto count = in.read<std::uint32_t>();
    const QueryTree tree = count == 0 ? nullptr : read_binary_node(in, arena);
    in.finish();
    if (node_count(tree) != count) throw invalid_binary();
    return make_query(tree, arena);
  }
  void append_binary(Value value, const FormatContext&, std::string& out) const override {
    Arena arena;
    const QueryTree tree = read_query(value, arena);
    append_big_endian(node_count(tree), out);
    for_each_node(tree, [&](const QueryNode& node) {
      if (node.is_lexeme()) {
        out += {kLexemeTag, static_cast<char>(node.weights), static_cast<char>(node.is_prefix)};
        out.append(node.lexeme).push_back('\0');
        return;
      }
      out += {kOperatorTag, static_cast<char>(node.kind)};
      if (node.kind == kPhrase) append_big_endian(static_cast<std::uint16_t>(node.distance), out);
    });
  }

  void append_key(Value value, std::string& out) const override {
    Arena arena;
    const QueryTree tree = read_query(value, arena);
    std::size_t lexeme_bytes = 0;
    for (const QueryTree operand : lexemes_of(tree)) lexeme_bytes += operand->lexeme.size() + 1;
    append_big_endian(node_count(tree), out);
    append_big_endian(static_cast<std::uint32_t>(lexeme_bytes), out);
    if (tree != nullptr) append_node_key(*tree, out);
  }
  Value read_key(Bytes& key, Arena& arena) const override {
    const bool is_empty = parse_big_endian<std::uint64_t>(take_key_bytes(key, 8)) == 0;
    return make_query(is_empty ? nullptr : read_node_key(key, arena), arena);
  }
  bool key_is_lossless() const override { return false; }

 private:
  static constexpr char kLexemeTag = 1;
  static constexpr char kOperatorTag = 2;
  static constexpr QueryNode::Kind kNot = QueryNode::Kind::kNot;
  static constexpr QueryNode::Kind kPhrase = QueryNode::Kind::kPhrase;

  static std::uint32_t node_count(QueryTree tree) {
    std::uint32_t count = 0;
    for_each_node(tree, [&](const QueryNode&) { ++count; });
    return count;
  }

  static QueryTree read_binary_node(BinaryInput& in, Arena& arena) {
    check_stack_depth();
    QueryNode node;
    if (const char tag = in.read<char>(); tag == kLexemeTag) {
      node.weights = in.read<std::uint8_t>();
      if (node.weights > 0xF) throw invalid_binary();
      node.is_prefix = in.read<char>() != 0;
      node.lexeme = read_binary_lexeme(in, arena);
    } else {
      node.kind = in.read<QueryNode::Kind>();
      if (tag != kOperatorTag || node.kind < kNot || node.kind > kPhrase) throw invalid_binary();
      if (node.kind == kPhrase) node.distance = in.read<std::uint16_t>();
      check_phrase_distance(node.distance);
      node.right = read_binary_node(in, arena);
      if (node.kind != kNot) node.left = read_binary_node(in, arena);
    }
    return make_node(node, arena);
  }

  static void append_node_key(const QueryNode& node, std::string& out) {
    check_stack_depth();
    append_inverted(static_cast<std::uint8_t>(node.kind), out);
    if (node.is_lexeme()) {
      append_inverted(static_cast<std::uint32_t>(lexeme_checksum(node.lexeme) ^ INT32_MIN), out);
      append_text_key(node.lexeme, out);
      return;
    }
    append_node_key(*node.right, out);
    if (node.kind != kNot) append_node_key(*node.left, out);
    if (node.kind == kPhrase) append_inverted(static_cast<std::uint16_t>(node.distance), out);
  }

  static QueryTree read_node_key(Bytes& key, Arena& arena) {
    check_stack_depth();
    QueryNode node{.kind = static_cast<QueryNode::Kind>(take_inverted<std::uint8_t>(key))};
    if (node.is_lexeme()) {
      take_key_bytes(key, sizeof(std::uint32_t));
      node.lexeme = read_text_key(key);
    } else {
      node.right = read_node_key(key, arena);
      if (node.kind != kNot) node.left = read_node_key(key, arena);
      if (node.kind == kPhrase) node.distance = take_inverted<std::uint16_t>(key);
    }
    return make_node(node, arena);
  }
};

}  // namespace
}  // namespace sw::fts

namespace sw {

void add_text_search_types(TypeList& types) {
  types.add(std::make_unique<fts::TsvectorType>(), 3643);
  types.add(std::make_unique<fts::TsqueryType>(), 3645);
}

}  // namespace sw
