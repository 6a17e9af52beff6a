// The columns that a function gives in FROM.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "binder/statement_state.h"
#include "parser/ast/query.h"

namespace sw {

using ColumnDefinitions = std::span<const ast::FunctionRef::Column>;

// Those of AS (a int, b text). Throws 42601 if there are none.
std::vector<NamedField> defined_columns(ColumnDefinitions definitions, int offset,
                                        StatementState& statement);

// Also says in `call` how its values are to be split. `default_name` serves a function that does
// not name its one column. Throws 42601 unless there are `definitions` just where they are needed.
std::vector<NamedField> columns_of_function(FunctionCall& call, ColumnDefinitions definitions,
                                            const std::string& default_name, int offset,
                                            StatementState& statement);

}  // namespace sw
