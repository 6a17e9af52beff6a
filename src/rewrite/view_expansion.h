// Puts a view's stored query in place of a reference to the view. See view_entry.h for its form.
#pragma once

#include <string_view>

#include "binder/scope.h"
#include "parser/ast/statement.h"

namespace sw {

class Rewriter;

// Has no state. Its expand() throws 55000 for a view of format 1 that the upgrade could not
// convert.
const Rewriter& query_rewriter();

// While it exists, what is bound is part of the view's outline, and needs its owner's privileges.
class OpenView {
 public:
  // Throws as expand() does.
  OpenView(const ViewEntry& view, StatementState& statement);
  OpenView(const OpenView&) = delete;
  OpenView& operator=(const OpenView&) = delete;
  ~OpenView();

 private:
  StatementState& statement_;
  const Override<Resolutions*> unrecorded_;
  bool was_foreign_ = false;
};

// It says so, or the current user could not have read its relations directly.
bool is_security_barrier(const ViewEntry& view, CatalogSession& catalog);

// Holds one SELECT, or else throws XX001.
ast::StatementPtr parse_view_query(std::string_view text);

}  // namespace sw
