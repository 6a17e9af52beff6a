// Splits a query's text into its shape and its literals, in one pass and without parsing, so that
// queries that differ only in their literals can share a cached plan.
//
// Invariants:
//  1. Texts with equal keys have the same tokens, apart from the values of the lifted literals,
//     and those have the same kinds.
//  2. If the syntax tree has an ast::Literal at a lifted literal's offset, it has the same kind
//     and value. The tree may have none there: in `varchar(10)`, `SET x = 1` or `-(5)` the number
//     ends up elsewhere. A plan may only be reused for other values of the literals that it found.
//
// Numbers and plain '...' strings are lifted. NULL, TRUE, FALSE, E'...' and $$...$$ stay in the
// key. An instance keeps its buffers between calls, and belongs to one thread.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parser/literal_kind.h"

namespace sw {

struct LiftedLiteral {
  // kInt4, kInt8, kNumeric or kString.
  LiteralKind kind = LiteralKind::kString;
  // Where it starts in the query's text: at its minus sign or opening quote, if it has one.
  int offset = 0;
  // Input for the type: a decimal number with its sign, or a string's contents with '' undoubled.
  std::string_view text;
};

class LiteralLifter {
 public:
  // Returns false if the text must go to the parser and stay out of the cache: it holds several
  // statements, a $1 parameter, or something malformed. Never throws SqlError.
  [[nodiscard]] bool lift(std::string_view text);

  // Both are valid after a successful lift, until the next one and while the text lives.
  std::string_view key() const { return key_; }
  // In order of offset.
  std::span<const LiftedLiteral> literals() const { return literals_; }

 private:
  void add(std::string_view text, std::size_t begin, std::size_t end, LiteralKind kind,
           std::string_view value);
  // Returns where the next value in `respelled_` starts.
  std::size_t begin_respelling(std::size_t text_size);
  std::string_view keep(std::string_view value, std::size_t text_size);
  std::string_view undouble_quotes(std::string_view contents, std::size_t text_size);

  std::string key_;
  std::vector<LiftedLiteral> literals_;
  // The values that are not spelled as in the text. It never reallocates during a lift.
  std::string respelled_;
  // How much of the text the key covers so far.
  std::size_t copied_ = 0;
};

}  // namespace sw
