// Puts a view's stored query in place of a reference to the view. See view_entry.h for its form.
#pragma once

#include <string_view>

#include "parser/ast/statement.h"

namespace sw {

class Rewriter;

// Has no state. Its expand() throws 55000 for a view of format 1 that the upgrade could not
// convert.
const Rewriter& query_rewriter();

// Holds one SELECT, or else throws XX001.
ast::StatementPtr parse_view_query(std::string_view text);

}  // namespace sw
