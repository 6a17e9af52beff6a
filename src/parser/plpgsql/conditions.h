// The names by which PL/pgSQL knows SQLSTATEs, such as unique_violation.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/sql_state.h"

namespace sw::plpgsql {

// A few names stand for two codes. Throws 42704 if it stands for none.
std::vector<SqlState> states_named(std::string_view condition);

// Nullopt unless it is five digits or capital letters.
std::optional<SqlState> state_with_code(std::string_view code);

}  // namespace sw::plpgsql
