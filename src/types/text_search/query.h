// tsquery: a tree of operators over lexemes. A null tree is the empty query, which matches nothing.
//
// Stored form: the nodes, each before its right operand and then its left, as in the protocol's
// binary form. A node is its kind and then, for a phrase, the distance; for a lexeme, a byte each
// for the weights and whether it is a prefix, and the lexeme after its size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/function_ref.h"
#include "types/value.h"

namespace sw::fts {

inline constexpr int kMaxPhraseDistance = 16384;

// Immutable. It lives in an arena, and borrows its lexeme.
struct QueryNode {
  // Stored, and the protocol's: never renumber.
  enum class Kind : std::uint8_t { kLexeme = 0, kNot = 1, kAnd = 2, kOr = 3, kPhrase = 4 };

  bool is_lexeme() const { return kind == Kind::kLexeme; }
  bool accepts_weight(int weight) const { return weights == 0 || (weights >> weight & 1) != 0; }

  Kind kind = Kind::kLexeme;
  Bytes lexeme;
  // A bit for each weight that will do. With none, any will.
  std::uint8_t weights = 0;
  bool is_prefix = false;
  // Of a phrase: how many places after its left operand the right one stands.
  int distance = 0;
  // NOT has only the right one.
  const QueryNode* left = nullptr;
  const QueryNode* right = nullptr;
};

using QueryTree = const QueryNode*;

QueryTree make_node(const QueryNode& node, Arena& arena);
// Joins two queries. If one is empty, the result is the other.
QueryTree join_queries(QueryNode::Kind kind, QueryTree left, QueryTree right, Arena& arena,
                       int distance = 0);

// The tree borrows from the value.
QueryTree read_query(Value query, Arena& arena);
// Throws 54000 if it is too large.
Value make_query(QueryTree tree, Arena& arena);

// In the order of the stored form.
void for_each_node(QueryTree tree, FunctionRef<void(const QueryNode&)> visit);
std::vector<QueryTree> lexemes_of(QueryTree tree);

// PostgreSQL sorts the lexemes of queries by this checksum, the greatest first.
std::int32_t lexeme_checksum(Bytes lexeme);

// Throws 22023 unless a phrase may have it.
void check_phrase_distance(std::int64_t distance);

}  // namespace sw::fts
