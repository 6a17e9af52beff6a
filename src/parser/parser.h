// Turns SQL text into syntax trees, by recursive descent over PostgreSQL's grammar. Thread-safe.
//
// Whatever was written is either in the tree or refused: no clause is dropped.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "parser/ast/names.h"

namespace sw {

// No tree is deeper than this, counting expressions, joins, set operations and subqueries alike,
// so later stages may recurse over it freely. Lists, AND and OR add one level whatever their
// length.
inline constexpr int kMaxSyntaxDepth = 1000;

// A tree takes a few hundred bytes a token, so this keeps one text's trees to 1 or 2 GB.
inline constexpr std::size_t kMaxTokens = 5'000'000;

// The statements of `text`, which must be valid UTF-8; none if it holds only blanks, comments and
// semicolons. A syntax error (42601), excessive nesting (54001) or too many tokens (54000) throws
// SqlError. A statement that is merely unsupported comes back as ast::Rejected.
std::vector<ast::StatementPtr> parse(std::string_view text);

// Each parses a text that holds exactly one such thing, or throws SqlError.
// Offsets in the result and in errors are meaningless.
ast::ExprPtr parse_expression(std::string_view text);
ast::TypeName parse_type_name(std::string_view text);

}  // namespace sw
