#pragma once

#include <string>

#include "base/function_ref.h"
#include "base/sql_error.h"

namespace sw::test {

// The SQLSTATE that `work` throws, or "no error".
inline std::string sql_state_of(FunctionRef<void()> work) {
  try {
    work();
  } catch (const SqlError& error) {
    return to_string(error.state());
  }
  return "no error";
}

}  // namespace sw::test
