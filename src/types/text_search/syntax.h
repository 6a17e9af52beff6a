// The text forms of tsvector and tsquery. Mistakes throw 42601.
#pragma once

#include <string>
#include <string_view>

#include "types/text_search/query.h"
#include "types/text_search/vector.h"

namespace sw::fts {

Value parse_vector(std::string_view text, Arena& arena);
void append_vector_text(const VectorView& vector, std::string& out);

// A query from which stop words are left out as it is put together. A phrase must still count their
// places, so it remembers how many it has lost at each end.
struct QueryPart {
  // Null if it has only stop words. Then both gaps are the distance from the first to the last.
  QueryTree tree = nullptr;
  int gap_before = 0;
  int gap_after = 0;
};

QueryPart join_parts(QueryNode::Kind kind, int distance, QueryPart left, QueryPart right,
                     Arena& arena);

// What stands in place of an operand, which is given as a lexeme that lives in the arena.
using OperandExpander = FunctionRef<QueryPart(const QueryNode& operand)>;

QueryTree parse_query(std::string_view text, OperandExpander expand, Arena& arena);
// The syntax of websearch_to_tsquery, in which nothing is a mistake.
QueryTree parse_web_query(std::string_view text, OperandExpander expand, Arena& arena);
void append_query_text(QueryTree tree, std::string& out);

// The size of the white space character at the start of `text`, or zero.
std::size_t blank_size(std::string_view text);

}  // namespace sw::fts
