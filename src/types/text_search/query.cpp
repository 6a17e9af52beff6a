#include "types/text_search/query.h"

#include <algorithm>
#include <array>

#include "base/sql_error.h"
#include "base/stack_depth.h"
#include "types/text_search/vector.h"

namespace sw::fts {
namespace {

QueryTree read_query_node(ByteReader& in, Arena& arena) {
  check_stack_depth();
  QueryNode node{.kind = in.fixed<QueryNode::Kind>()};
  if (node.is_lexeme()) {
    node.weights = in.fixed<std::uint8_t>();
    node.is_prefix = in.fixed<std::uint8_t>() != 0;
    node.lexeme = in.sized();
  } else {
    if (node.kind == QueryNode::Kind::kPhrase) node.distance = in.fixed<std::uint16_t>();
    node.right = read_query_node(in, arena);
    if (node.kind != QueryNode::Kind::kNot) node.left = read_query_node(in, arena);
  }
  return make_node(node, arena);
}

constexpr std::array<std::uint32_t, 256> kReflectedCrcTable = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
    table[byte] = crc;
  }
  return table;
}();

}  // namespace

QueryTree make_node(const QueryNode& node, Arena& arena) {
  return &(arena.allocate_array<QueryNode>(1).front() = node);
}

QueryTree join_queries(QueryNode::Kind kind, QueryTree left, QueryTree right, Arena& arena,
                       int distance) {
  if (left == nullptr || right == nullptr) return left == nullptr ? right : left;
  return make_node({.kind = kind, .distance = distance, .left = left, .right = right}, arena);
}

QueryTree read_query(Value query, Arena& arena) {
  ByteReader in(query.as_bytes());
  return in.at_end() ? nullptr : read_query_node(in, arena);
}

Value make_query(QueryTree tree, Arena& arena) {
  std::string bytes;
  ByteWriter out(bytes);
  std::size_t content_size = 0;
  for_each_node(tree, [&](const QueryNode& node) {
    out.fixed(node.kind);
    if (node.kind == QueryNode::Kind::kPhrase) {
      // Stop words may have widened it beyond what can be read back.
      out.fixed(static_cast<std::uint16_t>(std::min(node.distance, kMaxPhraseDistance)));
    }
    if (!node.is_lexeme()) return;
    if (node.lexeme.size() > kMaxLexemeBytes) {
      throw SqlError(SqlState::kProgramLimitExceeded, "word is too long in tsquery");
    }
    if (content_size >= kMaxContentBytes) {
      throw SqlError(SqlState::kProgramLimitExceeded, "tsquery is too large");
    }
    content_size += node.lexeme.size() + 1;
    out.fixed(node.weights);
    out.fixed(node.is_prefix);
    out.sized(node.lexeme);
  });
  return Value::from_bytes(arena.copy(bytes));
}

void for_each_node(QueryTree tree, FunctionRef<void(const QueryNode&)> visit) {
  if (tree == nullptr) return;
  check_stack_depth();
  visit(*tree);
  for_each_node(tree->right, visit);
  for_each_node(tree->left, visit);
}

std::vector<QueryTree> lexemes_of(QueryTree tree) {
  std::vector<QueryTree> lexemes;
  for_each_node(tree, [&](const QueryNode& node) {
    if (node.is_lexeme()) lexemes.push_back(&node);
  });
  return lexemes;
}

// No library has it: it shifts as the plain CRC-32 does, but with the reflected one's table.
std::int32_t lexeme_checksum(Bytes lexeme) {
  std::uint32_t crc = UINT32_MAX;
  for (const char byte : lexeme) {
    crc = kReflectedCrcTable[crc >> 24 ^ static_cast<std::uint8_t>(byte)] ^ crc << 8;
  }
  return static_cast<std::int32_t>(~crc);
}

void check_phrase_distance(std::int64_t distance) {
  if (distance >= 0 && distance <= kMaxPhraseDistance) return;
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("distance in phrase operator must be an integer value between zero "
                             "and {} inclusive",
                             kMaxPhraseDistance));
}

}  // namespace sw::fts
