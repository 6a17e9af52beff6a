// Finds the parts of SQL text that are worth exchanging, whether or not the text is valid.
//
// It needs no grammar, because our tests write keywords in upper case and names in lower case.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sw::test {

enum class PartKind {
  kKeyword,
  kName,
  kTableName,
  kFunctionName,
  kTypeName,
  kNumber,
  kString,
  kOperator,
  kPunctuation,
  // A literal, a name, a call or a pair of parentheses, with its casts and subscripts.
  kOperand,
  // From a keyword such as WHERE to the next such, or to the end of its query.
  kClause,
  // What parentheses hold, if that is a query; also a whole statement that is one.
  kQuery,
};

struct SqlPart {
  PartKind kind;
  // Points into the text.
  std::string_view text;
};

// Each token, and then the larger parts, which overlap.
std::vector<SqlPart> parts_of(std::string_view statement);

// The statements, without their semicolons and comments before them.
std::vector<std::string> split_script(std::string_view script);

bool is_query(std::string_view statement);

}  // namespace sw::test
